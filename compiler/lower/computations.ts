import type * as core from '../check/core.ts';
import { isAnnotatedDecoderCall, lowerAnnotatedDecoderCall, wrapInValidation } from './annotations.ts';
import { lowerCommand, lowerPipeline, lowerWithRedirects } from './commands.ts';
import { connectChildren } from './connections.ts';
import {
  hasOutputTargetVariant,
  lowerCase,
  lowerChain,
  lowerCallWithOutputTarget,
  lowerIf,
  lowerTry,
} from './control.ts';
import { lowerCall, lowerDefinitions } from './functions.ts';
import type * as ir from './ir.ts';
import { throwUnexpectedNode, type Lowering } from './lowering.ts';
import { lowerLoad } from './modules.ts';
import { getUncapturedContext, createBlock, UNIT } from './nodes.ts';
import { bindPattern } from './patterns.ts';
import { lowerAudit, lowerGrant, lowerGuard, lowerWithin } from './scopes.ts';
import { addSpans } from './source-spans.ts';
import { lowerSourcedCall } from './sourced-names.ts';
import { emitStatusUpdate } from './status.ts';
import { lowerValue } from './values.ts';

export function lowerComputation(lowering: Lowering, node: core.Computation, cx: ir.Context): ir.Expression {
  return wrapInValidation(lowering, node, lowerUnvalidated(lowering, node, cx), cx);
}

function lowerUnvalidated(lowering: Lowering, node: core.Computation, cx: ir.Context): ir.Expression {
  const lowerRedirectable = <Node extends core.Computation & core.Redirectable>(
    form: Node,
    operands: readonly (core.Value | core.Spread)[],
    lowerForm: (lowering: Lowering, form: Node, cx: ir.Context) => ir.Expression,
  ): ir.Expression =>
    lowerWithRedirects(lowering, form, operands, cx, (inner) => lowerForm(lowering, form, inner));

  connectChildren(lowering, node);
  switch (node.kind) {
    case 'return':
      return lowerReturn(lowering, node, cx);
    case 'call':
      if (isAnnotatedDecoderCall(lowering, node))
        return lowerRedirectable(node, node.args, lowerAnnotatedDecoderCall);
      return lowerRedirectable(
        node,
        [node.callee, ...node.args],
        hasOutputTargetVariant(lowering, node) ? lowerCallWithOutputTarget : lowerCall,
      );
    case 'command':
      return lowerCommand(lowering, node, cx);
    case 'sourced-call':
      return lowerSourcedCall(lowering, node, cx);
    case 'load': {
      const statements: ir.Statement[] = [];
      return createBlock(statements, lowerLoad(lowering, node, cx, statements));
    }
    case 'pipeline':
      return lowerPipeline(lowering, node, cx);
    case 'chain':
      return lowerChain(lowering, node, cx);
    case 'if':
      return lowerIf(lowering, node, cx);
    case 'case':
      return lowerCase(lowering, node, cx);
    case 'try':
      return lowerRedirectable(node, [node.body, node.handler], lowerTry);
    case 'guard':
      return lowerRedirectable(node, [node.body, node.cleanup], lowerGuard);
    case 'within':
      return lowerRedirectable(node, [node.options, node.body], lowerWithin);
    case 'grant':
      return lowerRedirectable(node, [node.capabilities, node.body], lowerGrant);
    case 'audit':
      return lowerRedirectable(node, [node.body], lowerAudit);
    case 'sequence':
      return lowerSequence(lowering, node, cx);
    case 'invalid':
      return throwUnexpectedNode(node);
  }
}

export function lowerSequence(lowering: Lowering, sequence: core.Sequence, cx: ir.Context): ir.Expression {
  const statements: ir.Statement[] = [];
  return createBlock(statements, lowerStatements(lowering, sequence, cx, statements));
}

/** Appends all but the last statement of `sequence` to `statements`, and returns the last. */
export function lowerStatements(
  lowering: Lowering,
  sequence: core.Sequence,
  cx: ir.Context,
  statements: ir.Statement[],
): ir.Expression {
  const last = sequence.statements.at(-1);
  const lowerValidatedLoad = (load: core.Load): ir.Expression =>
    wrapInValidation(lowering, load, lowerLoad(lowering, load, cx, statements), cx);
  for (const statement of sequence.statements) {
    const firstIndex = statements.length;
    if (statement.kind === 'definitions') {
      statements.push(lowerDefinitions(lowering, statement));
    } else if (statement.kind === 'let') {
      const { computation } = statement.value;
      const value =
        computation.kind === 'load'
          ? lowerValidatedLoad(computation)
          : wrapInValidation(lowering, statement.value, lowerValue(lowering, statement.value, cx), cx);
      bindPattern(lowering, statement.pattern, value, cx, statements);
    } else {
      const step =
        statement.kind === 'load'
          ? lowerValidatedLoad(statement)
          : lowerComputation(lowering, statement, statement === last ? cx : getUncapturedContext(cx));
      if (statement === last) return addSpans(step, { statement: statement.span });
      statements.push(step);
    }
    for (const lowered of statements.slice(firstIndex)) addSpans(lowered, { statement: statement.span });
  }
  return UNIT;
}

function lowerReturn(lowering: Lowering, { value, isImplicit }: core.Return, cx: ir.Context): ir.Expression {
  // A `$[…]` statement without `return` leaves `$STATUS` unchanged.
  const isBareExpression = isImplicit && (value.kind === 'binary' || value.kind === 'unary');
  return emitStatusUpdate(
    lowering,
    isBareExpression ? undefined : 'bool',
    lowerValue(lowering, value, cx),
    cx,
  );
}
