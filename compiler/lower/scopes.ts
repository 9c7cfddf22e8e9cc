/** Lowers the forms that run a block in a derived context. */
import type * as core from '../check/core.ts';
import { getLiteralEntries } from '../check/nodes.ts';
import { recordHandler } from './commands.ts';
import { lowerApplication } from './functions.ts';
import { Effect } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import {
  createLet,
  createBlock,
  createBody,
  createContextCall,
  bindTemporary,
  createVariable,
  type CallProperties,
} from './nodes.ts';
import { hoistOperands, lowerValue } from './values.ts';

export function lowerWithin(lowering: Lowering, node: core.Within, cx: ir.Context): ir.Expression {
  recordHandlers(lowering, node.options);
  return lowerScope(lowering, 'enterWithin', node.options, node, cx);
}

export function lowerGrant(lowering: Lowering, node: core.Grant, cx: ir.Context): ir.Expression {
  lowering.requireFeatures('grants');
  return lowerScope(lowering, 'enterGrant', node.capabilities, node, cx);
}

export function lowerGuard(lowering: Lowering, node: core.Guard, cx: ir.Context): ir.Expression {
  const statements = hoistOperands(lowering, [node.body, node.cleanup], cx);
  const bodies = [lowerForcedBody(lowering, node.body), lowerForcedBody(lowering, node.cleanup)];
  const properties: CallProperties = { effects: Effect.Suspends, requiresYielding: true };
  return createBlock(statements, createContextCall('runGuarded', cx, bodies, node.span, properties));
}

export function lowerAudit(lowering: Lowering, node: core.Audit, cx: ir.Context): ir.Expression {
  lowering.requireFeatures('audit', 'status');
  const statements = hoistOperands(lowering, [node.body], cx);
  const auditedBody = lowerForcedBody(lowering, node.body);
  const properties = { effects: Effect.Suspends };
  return createBlock(statements, createContextCall('runAudit', cx, [auditedBody], node.span, properties));
}

function lowerForcedBody(lowering: Lowering, value: core.Value): ir.Closure {
  return createBody(value.span, (inner) => lowerApplication(lowering, value, [], inner, value.span));
}

function lowerScope(
  lowering: Lowering,
  enterFunction: ir.RuntimeName,
  options: core.Value,
  node: core.Within | core.Grant,
  cx: ir.Context,
): ir.Expression {
  const statements = hoistOperands(lowering, [options, node.body], cx);
  const scope = createVariable('scope');
  // The new context inherits its caller's streams, so it matters whether they are being captured.
  const properties = { effects: Effect.Reads | Effect.Writes };
  statements.push(
    createLet(
      scope,
      createContextCall(enterFunction, cx, [lowerValue(lowering, options, cx)], options.span, properties),
    ),
  );
  // Each scope retains its parent, so a call in its body is not a tail call.
  const value = bindTemporary(
    lowerApplication(lowering, node.body, [], scope, node.span),
    'value',
    statements,
  );
  return createBlock(statements, value);
}

function recordHandlers(lowering: Lowering, options: core.Value): void {
  for (const [key, value] of getLiteralEntries(options)) {
    if (key === 'handler') lowering.requireFeatures('handlers');
    else if (key === undefined) recordHandler(lowering, undefined);
    else if (key === 'handlers') for (const [name] of getLiteralEntries(value)) recordHandler(lowering, name);
  }
}
