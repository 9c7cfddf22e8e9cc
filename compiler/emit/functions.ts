/** Emits each function according to the calling convention that the analysis has chosen. */
import type * as es from 'estree';
import type { Run } from '../../runtime/core/run.ts';
import type { BodyConvention, CallingConvention, YieldMode } from '../analyze/conventions.ts';
import type * as ir from '../lower/ir.ts';
import { getSpans } from '../lower/source-spans.ts';
import * as b from './builders.ts';
import { emitUnboxedLoop } from './float-loops.ts';
import { Frame } from './frame.ts';
import { emitInto, RETURN } from './statements.ts';
import { makeResumable, waitIfPending } from './resumable-functions.ts';

const MAX_REGISTERS = 1000;

export function emitDefinitions(frame: Frame, { variables }: ir.Define): void {
  for (const variable of variables) {
    const fn = variable.definition!;
    nameVariants(frame, fn, frame.declareName(variable), frame.analysis.getConvention(fn));
  }
  for (const variable of variables) {
    const fn = variable.definition!;
    const parts = emitFunction(frame, fn, frame.getIdentifier(variable), frame.analysis.getConvention(fn));
    frame.out.push(b.declareFunction(frame.getIdentifier(variable), parts));
  }
}

export function emitClosure(frame: Frame, fn: ir.Fn, callerMode: YieldMode): es.Expression {
  const name = frame.createIdentifier('body');
  const convention = frame.analysis.getConvention(fn, callerMode);
  nameVariants(frame, fn, name, convention);
  return emitCallable(frame, fn, b.functionExpression(emitFunction(frame, fn, name, convention)));
}

function nameVariants(frame: Frame, fn: ir.Fn, { name }: es.Identifier, convention: CallingConvention): void {
  if (convention.kind !== 'variants') return;
  frame.state.variants.set(fn, {
    always: frame.createIdentifier(`${name}-yielding`),
    ...(convention.hasSeparateEntry && { never: frame.createIdentifier(`${name}-sync`) }),
  });
}

/** Wraps `code` as a callable ral value, unless `fn` has no signature and so is called only by the runtime. */
export function emitCallable(frame: Frame, fn: ir.Fn, code: es.Expression): es.Expression {
  const { isTrampolined } = frame.analysis.getConvention(fn);
  if (!fn.signature) return isTrampolined ? frame.callRuntime('wrapInTrampoline', [code]) : code;
  const constructor = frame.prelude.referenceRuntime(isTrampolined ? 'TrampolinedCallable' : 'Callable');
  return b.newExpression(constructor, [code, frame.prelude.referenceSignature(fn.signature)]);
}

/** Returns the parts of the function `name`, after declaring its variants, if any, in `enclosing`. */
export function emitFunction(
  enclosing: Frame,
  fn: ir.Fn,
  name: es.Identifier,
  convention: CallingConvention,
): b.FunctionParts {
  if (convention.kind !== 'variants') return emitBody(enclosing, fn, name, convention);
  const variants = enclosing.state.variants.get(fn)!;
  const yieldingName = variants.always!;
  enclosing.out.push(
    b.markDuplicate(
      b.declareFunction(yieldingName, emitBody(enclosing, fn, yieldingName, convention.yielding)),
    ),
  );
  const nonYielding = emitBody(enclosing, fn, variants.never ?? name, convention.nonYielding);
  const { params } = nonYielding;
  const mustYield = b.member(b.member(params[0]!, 'run'), 'mustYield' satisfies keyof Run);
  const dispatch = b.ifStatement(mustYield, b.returnStatement(b.call(yieldingName, params)));
  if (!variants.never) return { ...nonYielding, body: [dispatch, ...nonYielding.body] };
  enclosing.out.push(b.declareFunction(variants.never, nonYielding));
  return { params, body: [dispatch, b.returnStatement(b.call(variants.never, params))], async: false };
}

function emitBody(
  enclosing: Frame,
  fn: ir.Fn,
  name: es.Identifier,
  convention: BodyConvention,
): b.FunctionParts {
  const { kind, hasCheckpoint, hasSelfLoop } = convention;
  const frame = new Frame(enclosing.state, convention, fn, enclosing);
  const context = frame.declareContextName(fn.context);
  let params = fn.parameters.map((parameter) => frame.declareName(parameter));
  if (hasSelfLoop) {
    frame.loopSlots = fn.parameters.map(({ name }) => frame.createIdentifier(`next-${name}`));
    emitUnboxedLoop(frame, fn);
    // Each iteration has its own constants, for its closures to capture and for computing the next arguments.
    params.forEach((parameter, index) =>
      frame.out.push(b.declareVariable('const', parameter, frame.loopSlots[index])),
    );
    params = [...frame.loopSlots];
  }
  if (hasCheckpoint) waitIfPending(frame, frame.callRuntime('runCheckpoint', [context], fn.span), 'pending');
  const spans = getSpans(fn).bodies?.[0];
  emitInto(frame, fn.body, RETURN, spans?.result);
  moveLocalsToHeap(frame.out);
  const body = hasSelfLoop ? [b.infiniteLoop(frame.out)] : frame.out;
  const parts = { params: [context, ...params], body, async: kind === 'async' };
  return { ...(kind === 'resumable' ? makeResumable(frame, name, parts) : parts), span: spans?.whole };
}

/**
 * V8 copies all of a function's registers at each `await`, and the stack limits their number. Variables
 * that a closure references are allocated on the heap, even if it is never called.
 */
function moveLocalsToHeap(body: es.Statement[]): void {
  const names = body.flatMap((statement) =>
    statement.type === 'VariableDeclaration' ? [statement.declarations[0]!.id as es.Identifier] : [],
  );
  if (names.length <= MAX_REGISTERS) return;
  const closure = b.arrow({ params: [], body: [b.returnStatement(b.array(names))], async: false });
  body.unshift(b.expressionStatement(b.call(b.member(b.id('Object'), 'freeze'), [closure])));
}
