/** Checks the number of arguments in a call from JavaScript. */
import { isUnboundedType, type CompoundType, type FunctionType } from './description.ts';

/** A generic parameter accepts `undefined`, so its conversion does not detect a missing argument. */
export function rejectWrongArgumentCount(
  name: string,
  { parameters }: FunctionType,
  types: readonly CompoundType[],
  args: readonly unknown[],
): void {
  rejectExtraArguments(name, parameters.length, args);
  if (parameters.some((type, index) => index >= args.length && isUnboundedType(type, types)))
    throw new TypeError(describeArgumentCount(name, parameters.length, args));
}

/**
 * Throws if `args.length` exceeds `parameterCount`, except for the extra arguments of `Array.prototype.map`.
 * Options passed as a last argument would otherwise be ignored, and a mocked command would really run.
 */
export function rejectExtraArguments(name: string, parameterCount: number, args: readonly unknown[]): void {
  const isArrayCallback =
    typeof args[1] === 'number' && Array.isArray(args[2]) && Object.is(args[2][args[1]], args[0]);
  if (args.length <= parameterCount || isArrayCallback) return;
  throw new TypeError(`${describeArgumentCount(name, parameterCount, args)}; options go in .with({ … })`);
}

function describeArgumentCount(name: string, parameterCount: number, args: readonly unknown[]): string {
  return `${name} takes ${parameterCount} argument${parameterCount === 1 ? '' : 's'}, but was given ${args.length}`;
}
