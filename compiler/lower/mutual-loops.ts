import { findStronglyConnectedComponents } from '../syntax/graph.ts';
import type * as ir from './ir.ts';
import {
  createLet,
  createBlock,
  createIf,
  createFunctionCall,
  createConstant,
  createStrictEquality,
  UNIT,
  createVariable,
} from './nodes.ts';
import { getDirectCallee, getTailExpressions } from './traverse.ts';

/** A larger cycle would dispatch more slowly than the trampoline does. */
const MAX_CYCLE_LENGTH = 32;

/**
 * Merges functions that tail-call each other into one function that tail-calls itself, which the emitter
 * compiles to a loop. Returns `group` and the merged functions.
 *
 *     even n = even-odd 0 n        even-odd state n = if state is 0: even's body, else odd's
 *     odd n  = even-odd 1 n
 */
export function mergeMutualLoops(group: readonly ir.Variable[]): readonly ir.Variable[] {
  if (group.length === 1) return group;
  const members = new Set<ir.Expression>(group);
  const getTailCallees = (member: ir.Variable): ir.Variable[] =>
    getDirectTailCalls(member).flatMap(({ callee }) =>
      callee.kind === 'variable' && members.has(callee) ? [callee] : [],
    );
  const cycles = findStronglyConnectedComponents(group, getTailCallees).filter(
    ({ length }) => length > 1 && length <= MAX_CYCLE_LENGTH,
  );
  return [...group, ...cycles.map(mergeCycle)];
}

function getDirectTailCalls(member: ir.Variable): ir.Call[] {
  return getTailExpressions(member.definition!.body).flatMap((tail) =>
    tail.kind === 'call' && getDirectCallee(tail) ? [tail] : [],
  );
}

function mergeCycle(cycle: readonly ir.Variable[]): ir.Variable {
  const functions = cycle.map((member) => member.definition!);
  const loop = createVariable(
    cycle
      .slice(0, 3)
      .map(({ name }) => name)
      .join('-or-'),
  );
  const context = createVariable('cx');
  const state = createVariable('state');
  const maxArity = Math.max(...functions.map((fn) => fn.parameters.length));
  const slots = Array.from({ length: maxArity }, () => createVariable('argument'));
  const createLoopArguments = (index: number, args: readonly ir.Expression[]): ir.Expression[] => [
    createConstant(BigInt(index)),
    ...slots.map((_, slot) => args[slot] ?? UNIT),
  ];

  for (const tail of cycle.flatMap(getDirectTailCalls)) {
    const index = cycle.findIndex((member) => member === tail.callee);
    if (index < 0) continue;
    tail.callee = loop;
    tail.args = createLoopArguments(index, tail.args);
  }
  const states = functions.map((fn) => {
    const parameterBindings = fn.parameters.map((parameter, slot) => createLet(parameter, slots[slot]!));
    return createBlock([createLet(fn.context, context), ...parameterBindings], fn.body);
  });
  const body = states.reduceRight((others, stateBody, index) =>
    createIf(createStrictEquality(state, BigInt(index)), stateBody, others),
  );
  loop.definition = { context, parameters: [state, ...slots], span: functions[0]!.span, body };

  functions.forEach((fn, index) => {
    const entry = {
      ...fn,
      context: createVariable('cx'),
      parameters: fn.parameters.map(({ name }) => createVariable(name)),
    };
    entry.body = createFunctionCall(
      loop,
      entry.context,
      createLoopArguments(index, entry.parameters),
      fn.span,
    );
    cycle[index]!.definition = entry;
  });
  return loop;
}
