/**
 * The updates of `$STATUS` that the runtime does not perform itself. They are omitted unless the program
 * reads it.
 */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import { isArithmetic } from './ir.ts';
import { Effect } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import { createBlock, createContextCall, bindTemporary, UNIT } from './nodes.ts';

const STATUS_SETTERS = { bool: 'setStatusFromBool', zero: 'setStatusFromResult' } as const;

/** Returns an expression that evaluates `value`, sets `$STATUS` by the rule `status`, and has that value. */
export function emitStatusUpdate(
  lowering: Lowering,
  status: Builtin['status'],
  value: ir.Expression,
  cx: ir.Context,
): ir.Expression {
  if (!status || !lowering.features.has('status')) return value;
  if (status === 'bool' && isStatusUpdateRedundant(value)) return value;
  return createContextCall(STATUS_SETTERS[status], cx, [value], undefined, { effects: Effect.None });
}

/** Whether `value` is statically not a Bool, or has just set `$STATUS` itself. */
function isStatusUpdateRedundant(value: ir.Expression): boolean {
  switch (value.kind) {
    case 'constant':
      return typeof value.value !== 'boolean';
    case 'operation':
      return isArithmetic(value.operator);
    case 'primitive':
      return value.intrinsic === 'record-status';
    default:
      return ['template', 'array', 'record', 'update', 'variant', 'closure'].includes(value.kind);
  }
}

/** `try` resets `$STATUS` to 0 after its `body`, even one that returns `false`. */
export function resetStatusAfter(lowering: Lowering, body: ir.Expression, cx: ir.Context): ir.Expression {
  if (!lowering.features.has('status')) return body;
  const statements: ir.Statement[] = [];
  const value = bindTemporary(body, 'value', statements);
  return createBlock(statements, resetStatusBefore(lowering, value, cx));
}

/** Resets `$STATUS` to 0 before `body`, as on entry to a function. */
export function resetStatusBefore(lowering: Lowering, body: ir.Expression, cx: ir.Context): ir.Expression {
  const reset = emitStatusUpdate(lowering, 'zero', UNIT, cx);
  return reset === UNIT ? body : createBlock([reset], body);
}
