/** Lowers the definition and application of blocks and functions. */
import type * as core from '../check/core.ts';
import type { Span } from '../syntax/diagnostic.ts';
import { lowerBuiltinCall } from './builtins.ts';
import { lowerSequence } from './computations.ts';
import type * as ir from './ir.ts';
import { throwUnexpectedNode, type Lowering } from './lowering.ts';
import { mergeMutualLoops } from './mutual-loops.ts';
import { createBlock, createFunctionCall, createConstant, bindTemporary, createVariable } from './nodes.ts';
import { bindPattern, lowerParameterPattern } from './patterns.ts';
import { computesDefault, createSignature } from './signatures.ts';
import { addSpans, getBodySpans } from './source-spans.ts';
import { resetStatusBefore } from './status.ts';
import { lowerValue } from './values.ts';

export function lowerThunk(lowering: Lowering, thunk: core.Thunk): ir.Fn {
  return completeFunction(lowering, thunk, declareFunction(lowering, thunk));
}

export function lowerDefinitions(lowering: Lowering, { members }: core.Definitions): ir.Define {
  // Every member's arity is known before any body is lowered, since the bodies call each other.
  const declared = members.map(({ binder, thunk }) => {
    const declaration = declareFunction(lowering, thunk);
    lowering.getVariable(binder).definition = declaration.fn;
    return declaration;
  });
  members.forEach(({ thunk }, index) => completeFunction(lowering, thunk, declared[index]!));
  const variables = members.map(({ binder }) => lowering.getVariable(binder));
  return {
    kind: 'define',
    variables: lowering.options.specialize === false ? variables : mergeMutualLoops(variables),
  };
}

/** The placeholder body of a function that is declared but not yet lowered. */
export const UNLOWERED = createConstant(undefined);

interface Declaration {
  readonly fn: ir.Fn;
  readonly destructuring: readonly ir.Statement[];
}

/**
 * A computed default must be evaluated when its argument is applied, so the function's parameters end at
 * the first such pattern, and it returns a closure that takes the rest.
 */
function declareFunction(lowering: Lowering, thunk: core.Thunk): Declaration {
  const computedDefaultIndex = thunk.parameters.findIndex(computesDefault);
  const patterns =
    computedDefaultIndex < 0 ? thunk.parameters : thunk.parameters.slice(0, computedDefaultIndex + 1);
  const context = createVariable('cx');
  const destructuring: ir.Statement[] = [];
  const parameters = patterns.map((pattern) =>
    lowerParameterPattern(lowering, pattern, context, destructuring),
  );
  const signature = createSignature(patterns, (pattern) => lowering.annotations.validations.has(pattern));
  const fn: ir.Fn = { context, parameters, signature, span: thunk.span, body: UNLOWERED };
  return { fn: addSpans(fn, { bodies: [getBodySpans(thunk)] }), destructuring };
}

function completeFunction(lowering: Lowering, thunk: core.Thunk, { fn, destructuring }: Declaration): ir.Fn {
  if (thunk.parameters.length === 0) {
    fn.body = lowerApplication(lowering, thunk, [], fn.context, thunk.span);
    return fn;
  }
  const remainingParameters = thunk.parameters.slice(fn.parameters.length);
  const body: ir.Expression =
    remainingParameters.length > 0
      ? { kind: 'closure', fn: lowerThunk(lowering, { ...thunk, parameters: remainingParameters }) }
      : lowerSequence(lowering, thunk.body, fn.context);
  fn.body = resetStatusBefore(lowering, createBlock(destructuring, body), fn.context);
  return fn;
}

export function lowerCall(lowering: Lowering, node: core.Call, cx: ir.Context): ir.Expression {
  return lowerApplication(lowering, node.callee, lowerCallArguments(lowering, node, cx), cx, node.span);
}

export function lowerCallArguments(lowering: Lowering, { args }: core.Call, cx: ir.Context): ir.Expression[] {
  return args.map((arg) =>
    arg.kind === 'spread' ? throwUnexpectedNode(arg) : lowerValue(lowering, arg, cx),
  );
}

/** Applies `callee` to `args`, or forces it if `args` is empty. A saturated literal is inlined. */
export function lowerApplication(
  lowering: Lowering,
  callee: core.Value,
  args: readonly ir.Expression[],
  cx: ir.Context,
  span: Span,
): ir.Expression {
  if (callee.kind === 'builtin') return lowerBuiltinCall(lowering, callee, args, cx, span);
  if (callee.kind !== 'thunk' || callee.parameters.length !== args.length) {
    return createCurriedCall(lowerValue(lowering, callee, cx), args, cx, span);
  }
  if (args.length === 0) {
    const context: ir.Variable = {
      kind: 'variable',
      name: 'cx',
      isUncaptured: cx.kind === 'uncaptured' || cx.isUncaptured,
    };
    return { kind: 'shell-scope', context, outer: cx, body: lowerSequence(lowering, callee.body, context) };
  }
  const statements: ir.Statement[] = [];
  const operands = args.length > 1 ? args.map((arg) => bindTemporary(arg, 'operand', statements)) : args;
  callee.parameters.forEach((pattern, index) =>
    bindPattern(lowering, pattern, operands[index]!, cx, statements),
  );
  return createBlock(statements, resetStatusBefore(lowering, lowerSequence(lowering, callee.body, cx), cx));
}

/**
 * Calls `callee`. If its arity is known, currying is resolved at compile time, unless a partial application
 * must match a pattern immediately.
 */
function createCurriedCall(
  callee: ir.Expression,
  args: readonly ir.Expression[],
  cx: ir.Context,
  span: Span,
): ir.Expression {
  const fn = callee.kind === 'variable' ? callee.definition : undefined;
  const arity = fn?.parameters.length ?? args.length;
  if (!fn || arity === args.length) return createFunctionCall(callee, cx, args, span);
  if (arity > args.length && fn.signature!.patterns) return createFunctionCall(callee, cx, args, span);
  const statements: ir.Statement[] = [];
  const operands = args.map((arg) => bindTemporary(arg, 'operand', statements));
  if (arity < args.length) {
    return createBlock(
      statements,
      createFunctionCall(
        createFunctionCall(callee, cx, operands.slice(0, arity), span),
        cx,
        operands.slice(arity),
        span,
      ),
    );
  }
  const context = createVariable('cx');
  const parameters = fn.parameters.slice(operands.length).map(({ name }) => createVariable(name));
  const signature = { parameters: fn.signature!.parameters.slice(operands.length) };
  const body = createFunctionCall(callee, context, [...operands, ...parameters], span);
  return createBlock(statements, { kind: 'closure', fn: { context, parameters, signature, span, body } });
}
