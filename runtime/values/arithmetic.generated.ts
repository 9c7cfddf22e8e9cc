// Generated from compiler/emit/checked-arithmetic.ts by `npm run generate`. Do not edit.
// Each function is small enough for V8 to inline, and delegates every rare case to `calculateSlowPath`.
import type { Site } from '../base/site.ts';
import { calculateSlowPath, type Operator } from './numbers.ts';
import { Float, type Int, type Value } from './value.ts';

export function add(a: Value, b: Value, at: Site): Int | Float {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = a + b;
    if (Number.isSafeInteger(result)) return result;
  } else if (a instanceof Float && b instanceof Float) {
    const result = a.value + b.value;
    if (Number.isFinite(result)) return new Float(result);
  }
  return calculateSlowPath('+', a, b, at);
}

export function subtract(a: Value, b: Value, at: Site): Int | Float {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = a - b;
    if (Number.isSafeInteger(result)) return result;
  } else if (a instanceof Float && b instanceof Float) {
    const result = a.value - b.value;
    if (Number.isFinite(result)) return new Float(result);
  }
  return calculateSlowPath('-', a, b, at);
}

export function multiply(a: Value, b: Value, at: Site): Int | Float {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = a * b + 0;
    if (Number.isSafeInteger(result)) return result;
  } else if (a instanceof Float && b instanceof Float) {
    const result = a.value * b.value;
    if (Number.isFinite(result)) return new Float(result);
  }
  return calculateSlowPath('*', a, b, at);
}

export function divide(a: Value, b: Value, at: Site): Int | Float {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = Math.trunc(a / b) + 0;
    if (Number.isSafeInteger(result)) return result;
  } else if (a instanceof Float && b instanceof Float) {
    const result = a.value / b.value;
    if (Number.isFinite(result)) return new Float(result);
  }
  return calculateSlowPath('/', a, b, at);
}

export function remainder(a: Value, b: Value, at: Site): Int | Float {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = (a % b) + 0;
    if (Number.isSafeInteger(result)) return result;
  }
  return calculateSlowPath('%', a, b, at);
}

export function addDoubles(a: number, b: number, at: Site): number {
  const result = a + b;
  if (!Number.isFinite(result)) throwDoubleFailure('+', a, b, at);
  return result;
}

export function subtractDoubles(a: number, b: number, at: Site): number {
  const result = a - b;
  if (!Number.isFinite(result)) throwDoubleFailure('-', a, b, at);
  return result;
}

export function multiplyDoubles(a: number, b: number, at: Site): number {
  const result = a * b;
  if (!Number.isFinite(result)) throwDoubleFailure('*', a, b, at);
  return result;
}

export function divideDoubles(a: number, b: number, at: Site): number {
  const result = a / b;
  if (!Number.isFinite(result)) throwDoubleFailure('/', a, b, at);
  return result;
}

/** Its result is unused, because V8 would box a double that could come from this call. */
function throwDoubleFailure(operator: Operator, a: number, b: number, at: Site): void {
  calculateSlowPath(operator, new Float(a), new Float(b), at);
}
