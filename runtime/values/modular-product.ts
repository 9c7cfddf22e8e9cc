import { truncateToNumber, widenSafeInteger } from './int64.ts';
import type { Value } from './value.ts';

/** Less than 2^63 by more than the rounding error of a double. */
const MAX_MAGNITUDE = 9.2e18;

/**
 * Returns `(a * b + addend) % modulus`, or undefined unless the operands are safe integers and no step can fail.
 * Beyond 2^53, the separate operators would allocate and check a bigint for each step.
 */
export function tryModularProduct(a: Value, b: Value, addend: Value, modulus: Value): number | undefined {
  if (typeof a !== 'number' || typeof b !== 'number' || typeof addend !== 'number') return undefined;
  if (typeof modulus !== 'number' || modulus === 0) return undefined;
  const magnitude = Math.abs(a * b) + Math.abs(addend);
  // Adding 0 normalizes -0, which is not a valid Int.
  if (magnitude <= Number.MAX_SAFE_INTEGER) return ((a * b + addend) % modulus) + 0;
  return magnitude <= MAX_MAGNITUDE ? calculateIn64Bits(a, b, addend, modulus) : undefined;
}

/** V8 compiles these bigint operations to machine arithmetic, and allocates nothing. */
function calculateIn64Bits(a: number, b: number, addend: number, modulus: number): number {
  const dividend = widenSafeInteger(a) * widenSafeInteger(b) + widenSafeInteger(addend);
  return truncateToNumber(dividend % widenSafeInteger(modulus));
}
