/** Type tests for JavaScript values. They also work on values from another realm, as in a test runner. */

function getTypeTag(value: unknown): string {
  return Object.prototype.toString.call(value);
}

export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && getTypeTag(value) === '[object Uint8Array]';
}

/** Whether `value` is an object with a string `tag`, an optional `payload`, and no other property. */
export function isEncodedVariant(value: unknown): value is { tag: string; payload?: unknown } {
  return (
    isObject(value) &&
    typeof value.tag === 'string' &&
    Object.keys(value).every((key) => key === 'tag' || key === 'payload')
  );
}

/** An object literal, or an instance of a class that is not built in. */
export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return (value as object | undefined)?.constructor === Object || getTypeTag(value) === '[object Object]';
}

export function isPlainObject(value: unknown): value is Readonly<Record<string, unknown>> {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !Object.getPrototypeOf(prototype ?? value);
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

export function isAsyncFunction(value: unknown): boolean {
  return getTypeTag(value) === '[object AsyncFunction]';
}

/** Describes `value` for an error message. Omits the contents of a string, which may be a secret. */
function describeValue(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'function') return `a ${typeof value}`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'an array';
  return isPlainObject(value) ? 'an object' : `an instance of ${value.constructor?.name}`;
}

/** Returns a message for any `thrown` value, including an object that cannot be converted to a string. */
export function getThrownMessage(thrown: unknown): string {
  if (typeof thrown === 'string') return thrown;
  const { message } = Object(thrown);
  return typeof message === 'string' ? message : `${describeValue(thrown)} was thrown`;
}

export function createMismatchError(subject: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${subject} must be ${expected}, but is ${describeValue(value)}`);
}
