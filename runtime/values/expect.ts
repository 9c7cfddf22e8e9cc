import { createBuiltinFailure, type Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { listToArray, isList } from './list.ts';
import { isMap } from './map.ts';
import { rejectOutOfRange } from './numbers.ts';
import { Float, getKind, type Int, type List, type RalMap, type Value } from './value.ts';

// Decoders, modules and JavaScript callers can supply a value of any kind, regardless of its static type.

export function createKindFailure(expected: string, value: Value, at: Site): Failure {
  return createBuiltinFailure(at, `expected ${expected}, got ${getKind(value)}`);
}

export function expectString(value: Value, at: Site): string {
  if (typeof value === 'string') return value;
  throw createKindFailure('String', value, at);
}

export function expectInt(value: Value, at: Site): Int {
  if (typeof value === 'number') return value;
  rejectOutOfRange(value, at);
  if (typeof value === 'bigint') return value;
  throw createKindFailure('Int', value, at);
}

export function expectFloat(value: Value, at: Site): number {
  if (value instanceof Float) return value.value;
  rejectOutOfRange(value, at);
  throw createKindFailure('Float', value, at);
}

export function expectBool(value: Value, at: Site): boolean {
  if (typeof value === 'boolean') return value;
  throw createKindFailure('Bool', value, at);
}

export function expectBytes(value: Value, at: Site): Uint8Array {
  if (value instanceof Uint8Array) return value;
  throw createKindFailure('Bytes', value, at);
}

export function expectList(value: Value, at: Site): List {
  if (isList(value)) return value;
  throw createKindFailure('List', value, at);
}

export function expectMap(value: Value, at: Site): RalMap {
  if (isMap(value)) return value;
  throw createKindFailure('Map', value, at);
}

/** Returns the items of the List `value` as an array, for operations that visit all of them. */
export function expectListItems(value: Value, at: Site): readonly Value[] {
  return listToArray(expectList(value, at));
}
