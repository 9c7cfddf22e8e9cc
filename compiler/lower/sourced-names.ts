/** Lowers the names that a file unknown at compile time may have bound. */
import type * as core from '../check/core.ts';
import { getRedirectTargets } from '../check/nodes.ts';
import { convertsHandlerResult, findOverridableCallee } from '../check/overridable-calls.ts';
import { getWordValue } from '../syntax/words.ts';
import { lowerArguments } from './collections.ts';
import { lowerWithRedirects } from './commands.ts';
import { lowerComputation } from './computations.ts';
import { Effect } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import * as n from './nodes.ts';
import { createCapture, hoistOperands, lowerValue } from './values.ts';

function lowerSourcedLookup(
  lowering: Lowering,
  { name, scopes }: core.SourcedName | core.SourcedCall,
  statements: ir.Statement[],
): ir.Expression {
  const maps = n.createArray(scopes.map((scope) => lowering.getVariable(scope)));
  return n.bindTemporary(
    n.createPureCall('findSourcedValue', [maps, n.createConstant(name)]),
    name,
    statements,
  );
}

export function lowerSourcedName(lowering: Lowering, node: core.SourcedName, cx: ir.Context): ir.Expression {
  const statements: ir.Statement[] = [];
  const found = lowerSourcedLookup(lowering, node, statements);
  const otherwise = node.otherwise
    ? lowerValue(lowering, node.otherwise, cx)
    : n.createPureCall('throwUnboundVariable', [n.createConstant(node.name)], node.span);
  return n.createBlock(statements, n.createIf(n.createStrictEquality(found, undefined), otherwise, found));
}

export function lowerSourcedCall(lowering: Lowering, node: core.SourcedCall, cx: ir.Context): ir.Expression {
  const { otherwise, span } = node;

  // Both branches use the operands, so they are hoisted to avoid duplicating their code.
  const statements = hoistOperands(lowering, [...otherwise.args, ...getRedirectTargets(otherwise)], cx);
  for (const arg of otherwise.args) {
    if (arg.kind === 'thunk')
      lowering.hoistedValues.set(arg, n.bindTemporary(lowerValue(lowering, arg, cx), 'operand', statements));
  }
  const found = lowerSourcedLookup(lowering, node, statements);
  const values = otherwise.args.filter((arg) => arg.kind !== 'spread');
  const applied =
    values.length < otherwise.args.length
      ? n.createPureCall('rejectSpread', [n.createConstant(node.name)], span)
      : lowerWithRedirects(lowering, otherwise, [], cx, (inner) =>
          n.createFunctionCall(
            found,
            inner,
            values.map((arg) => lowerValue(lowering, parseBareWord(arg), cx)),
            span,
          ),
        );
  return n.createBlock(
    statements,
    n.createIf(
      n.createStrictEquality(found, undefined),
      lowerUnboundCall(lowering, otherwise, cx, lowering.uncapturedResults.has(node)),
      applied,
    ),
  );
}

/** Lowers a call whose name no sourced file has bound. Such a file may still have made it an alias. */
function lowerUnboundCall(
  lowering: Lowering,
  call: core.Call | core.Command,
  cx: ir.Context,
  isResult: boolean,
): ir.Expression {
  const direct = lowerComputation(lowering, call, cx);
  const builtin = findOverridableCallee(call);
  if (!builtin || convertsHandlerResult(builtin)) return direct;
  const { name } = builtin;
  const dispatch = (outer: ir.Context): ir.Expression =>
    lowerWithRedirects(lowering, call, [], outer, (inner) =>
      n.createContextCall(
        'dispatchCommand',
        inner,
        [n.createConstant(name), lowerArguments(lowering, call.args, inner), n.createArray([])],
        n.createCommandSite(call.span, name),
        { effects: Effect.All, callsEscaped: true },
      ),
    );
  const frame = n.createContextCall('findNamedFrame', cx, [n.createConstant(name)]);
  return n.createIf(
    n.createStrictEquality(frame, undefined),
    direct,
    isResult ? createCapture(dispatch, cx, call.span) : dispatch(cx),
  );
}

/** Converts a bare word to its value: a command receives `7` as a String, but a function receives the Int. */
function parseBareWord(arg: core.Value): core.Value {
  return arg.kind === 'literal' && arg.isBareWord ? { ...arg, value: getWordValue(String(arg.value)) } : arg;
}
