import { SYNTHETIC_SITE } from '../../base/site.ts';
import { RoundedFloat } from '../../values/decoded-numbers.ts';
import { createMap, MAX_PLAIN_KEYS } from '../../values/map.ts';
import { fitsInt, isInt, normalizeInt } from '../../values/numbers.ts';
import { Float, Opaque, Variant, type Int, type Value } from '../../values/value.ts';
import { Marshaller, setField, createUntypedSignature, type HostFunction } from './marshaller.ts';
import { findLabelType, formatAlternatives, isUnboundedType } from './description.ts';
import type {
  CompoundType,
  FunctionType,
  LabeledType,
  NumericType,
  TypeReference,
  VariableType,
} from './description.ts';
import { HostFailure } from './errors.ts';
import { CopiedValue } from './generic-values.ts';
import { isBytes, isEncodedVariant, isObject, isPlainObject, createMismatchError } from './inspect.ts';
import { UnconvertedValue } from './unconverted-value.ts';

type HostObject = Readonly<Record<string, unknown>>;

const PLAIN_DATA = 'plain data or a function';

/** Validates a JavaScript value against a type and deep-copies it, so that later mutation has no effect. */
export class FromHostMarshaller extends Marshaller {
  /** Counts the values that a result would declare with another type, such as a `bigint` for an Int. */
  private adaptationCount = 0;
  /** The depth of the generic value that is being converted, if any. */
  private genericDepth: number | undefined = undefined;

  convert(value: unknown, type: TypeReference): Value {
    switch (type) {
      case 'Unit':
        return value === null ? null : this.throwMismatch('null', value);
      case 'Bool':
        return typeof value === 'boolean' ? value : this.throwMismatch('a boolean', value);
      case 'Int':
      case 'Numeric':
      case 'Fractional':
        return this.convertNumber(value, type);
      case 'Float':
        return Number.isFinite(value)
          ? new Float(value as number)
          : this.throwMismatch('a finite number', value);
      case 'String':
        return this.convertString(value);
      case 'Bytes':
        return isBytes(value) ? new Uint8Array(value) : this.throwMismatch('a Uint8Array', value);
      case 'Handle':
        return value instanceof Opaque ? value : this.throwMismatch('a handle from the same module', value);
      case 'variable':
        return this.genericDepth === undefined ? this.convertUntyped(value) : this.convertLeniently(value);
      default:
        return this.convertCompound(value, type);
    }
  }

  private throwMismatch(expected: string, value: unknown): never {
    throw createMismatchError(this.propertyPath, expected, value);
  }

  private convertElement(segment: string | number, value: unknown, type: TypeReference): Value {
    this.setPathSegment(segment);
    return this.convert(value, type);
  }

  private convertInteger(value: unknown): Int {
    // Adding zero normalizes -0 to 0.
    if (Number.isSafeInteger(value)) return (value as number) + 0;
    if (typeof value === 'bigint') {
      return fitsInt(value) ? normalizeInt(value) : this.throwMismatch('an integer within 64 bits', value);
    }
    return this.throwMismatch(
      Number.isInteger(value) ? 'a bigint if its magnitude is 2^53 or more' : 'an integer',
      value,
    );
  }

  private convertString(value: unknown): string {
    if (typeof value !== 'string') return this.throwMismatch('a string', value);
    if (value.isWellFormed()) return value;
    throw new TypeError(`${this.propertyPath} must be Unicode text, but contains an unpaired surrogate`);
  }

  private convertNumber(value: unknown, type: NumericType | 'Int'): Value {
    if (typeof value === 'bigint') this.adaptationCount++;
    const isInteger =
      type === 'Int' || typeof value === 'bigint' || (type === 'Numeric' && Number.isSafeInteger(value));
    return isInteger ? this.convertInteger(value) : this.convert(value, 'Float');
  }

  private convertUntyped(value: unknown): Value {
    switch (typeof value) {
      case 'string':
        return this.convertString(value);
      case 'boolean':
        return value;
      case 'bigint':
        return this.convertInteger(value);
      case 'number':
        if (Number.isSafeInteger(value)) return this.convertInteger(value);
        return Number.isInteger(value) && fitsInt(BigInt(value))
          ? BigInt(value)
          : this.convert(value, 'Float');
      case 'function':
        return this.convertFunction(value, createUntypedSignature(value.length));
    }
    if (value === null || value instanceof Opaque) return value;
    if (Array.isArray(value)) return this.convertList(value, 'variable');
    if (isPlainObject(value)) return this.convertMap(value, 'variable');
    return isBytes(value) ? new Uint8Array(value) : this.throwMismatch(PLAIN_DATA, value);
  }

  /** Converts a generic value, or a part of one. An invalid one fails only if ral code inspects it. */
  private convertLeniently(value: unknown): Value {
    if (value === undefined) return null;
    if (typeof value === 'boolean' || (typeof value === 'string' && value.isWellFormed())) return value;
    if (typeof value === 'object' && !isConvertibleObject(value)) {
      // Throwing and catching an error would dominate the conversion of a list of such objects.
      const path = this.propertyPath;
      return deferFailure(value, () => createMismatchError(path, PLAIN_DATA, value));
    }
    return this.tryConversion(
      () => this.convertUntyped(value),
      (thrown) => {
        // Otherwise each level of a cyclic value would convert its other branches to the maximum depth too.
        if (thrown instanceof RangeError && this.isNestedInGeneric) throw thrown;
        return deferFailure(value, () => thrown);
      },
    );
  }

  private convertGeneric(value: unknown, index: number, variable: VariableType): Value {
    const { bound } = variable;
    const converted = bound ? this.convertBounded(value, bound) : this.convertUnbounded(value);
    if (converted !== null && !isInt(converted)) return CopiedValue.record(converted, value);
    const given = this.context.variables.bind(this.getVariableKey(index, variable));
    if (converted === null) {
      const type = value === null ? 'null' : 'undefined';
      if ((given.unit ??= type) === type) return null;
      const message = `${this.propertyPath} is ${type}, but another value of its type is ${given.unit}`;
      return deferFailure(value, () => new TypeError(message));
    }
    const type = typeof value as 'number' | 'bigint';
    if (!Object.is(value, -0) && (given.integer ??= type) === type) return converted;
    // Unlike an Int, a Float has an identity. This one has the text of the Int.
    return CopiedValue.record(new RoundedFloat(Number(converted), `${converted}`), value);
  }

  /** A rejected shape is left to the exec gate, which names the command. */
  private convertBounded(value: unknown, bound: VariableType['bound']): Value {
    if (bound !== 'argument' || !isEncodedVariant(value)) return this.convertUntyped(value);
    const { tag, payload } = value;
    this.enterCollection();
    return this.leaveCollection(
      new Variant(
        this.convertElement('tag', tag, 'String') as string,
        payload === undefined ? undefined : this.convertElement('payload', payload, 'variable'),
      ),
    );
  }

  /** Converts any value. */
  convertUnbounded(value: unknown): Value {
    this.genericDepth = this.depth;
    const converted = this.convertLeniently(value);
    this.genericDepth = undefined;
    return converted;
  }

  private get isNestedInGeneric(): boolean {
    return this.genericDepth !== undefined && this.depth > this.genericDepth;
  }

  private convertCompound(value: unknown, index: number): Value {
    const type = this.context.types[index]!;
    switch (type.kind) {
      case 'List':
        return Array.isArray(value)
          ? this.convertList(value, type.element)
          : this.throwMismatch('an array', value);
      case 'Map':
        return isObject(value)
          ? this.convertMap(value, type.element)
          : this.throwMismatch('an object', value);
      case 'Record':
      case 'Variant':
        return this.convertLabeled(value, type);
      case 'Function':
        this.adaptationCount++;
        return this.convertFunction(value, type);
      case 'Literals':
        return this.expectLiteral(this.convertString(value), type);
      case 'Nullable':
        return value === null ? null : this.convert(value, type.element);
      case 'Unchecked':
        return this.convert(value, type.element);
      case 'Variable':
        return this.convertGeneric(value, index, type);
    }
  }

  private convertFunction(value: unknown, type: FunctionType): Value {
    if (typeof value !== 'function') return this.throwMismatch('a function', value);
    return this.context.functionFromHost(value as HostFunction, type, this.propertyPath);
  }

  private convertLabeled(value: unknown, type: LabeledType): Value {
    if (type.isOption && !hasOptionTag(value)) return this.convertBareOption(value, type);
    if (!isObject(value))
      return this.throwMismatch(type.kind === 'Variant' ? 'an object with a tag' : 'an object', value);
    const { adaptationCount } = this;
    const converted =
      type.kind === 'Record' ? this.convertRecord(value, type) : this.convertVariant(value, type);
    if (type.rest === undefined) return converted;
    this.context.variables.bind(type.rest);
    return this.adaptationCount === adaptationCount ? CopiedValue.record(converted, value) : converted;
  }

  private convertBareOption(value: unknown, type: LabeledType): Value {
    this.adaptationCount++;
    if (value === null || value === undefined) return new Variant('none');
    return new Variant('just', this.convert(value, findLabelType(type, 'just')!));
  }

  private convertList(items: readonly unknown[], element: TypeReference): Value {
    const list: Value[] = [];
    this.enterCollection();
    for (let index = 0; index < items.length; index++)
      list.push(this.convertElement(index, items[index], element));
    return this.leaveCollection(list);
  }

  private convertKey(key: string): string {
    if (key.isWellFormed()) return key;
    this.setPathSegment(key);
    return this.convertString(key);
  }

  private convertMap(object: HostObject, element: TypeReference): Value {
    const allKeys = Object.keys(object);
    const keys =
      this.genericDepth === undefined ? allKeys : allKeys.filter((key) => object[key] !== undefined);
    this.enterCollection();
    if (keys.length > MAX_PLAIN_KEYS)
      return this.leaveCollection(
        createMap(keys.map((key) => [this.convertKey(key), this.convertElement(key, object[key], element)])),
      );
    const fields: Record<string, Value> = {};
    for (const key of keys)
      setField(fields, this.convertKey(key), this.convertElement(key, object[key], element));
    return this.leaveCollection(fields);
  }

  /** Extra properties are copied if `type` is open, since they may be optional fields, and ignored if it is closed. */
  private convertRecord(object: HostObject, type: LabeledType): Value {
    const fields: Record<string, Value> = {};
    this.enterCollection();
    for (const [label, field] of type.labels) {
      const value = object[label];
      if ((value === undefined || value === null) && type.optionalLabels?.includes(label)) continue;
      // A generic field accepts `undefined`, so its conversion does not detect a misspelt name.
      if (value === undefined && !(label in object) && isUnboundedType(field, this.context.types)) {
        this.setPathSegment(label);
        throw new TypeError(`${this.propertyPath} is missing`);
      }
      const isMethod = typeof value === 'function' && isFunctionType(field, this.context.types);
      setField(fields, label, this.convertElement(label, isMethod ? value.bind(object) : value, field));
    }
    for (const key of type.rest === undefined ? [] : Object.keys(object)) {
      if (Object.hasOwn(fields, key) || object[key] === undefined) continue;
      setField(fields, this.convertKey(key), this.convertElement(key, object[key], type.rest!));
    }
    return this.leaveCollection(fields);
  }

  private convertVariant({ tag, payload }: HostObject, type: LabeledType): Value {
    this.enterCollection();
    const name = this.convertElement('tag', tag, 'String') as string;
    const payloadType = findLabelType(type, name) ?? type.rest;
    if (payloadType === undefined) {
      const tags = formatAlternatives(type.labels.map(([label]) => label));
      throw new TypeError(`${this.propertyPath} must be ${tags}, but is '${name}'`);
    }
    const hasNoPayload =
      payload === undefined && (payloadType === 'Unit' || isUnboundedType(payloadType, this.context.types));
    return this.leaveCollection(
      new Variant(name, hasNoPayload ? undefined : this.convertElement('payload', payload, payloadType)),
    );
  }
}

function isConvertibleObject(value: object | null): boolean {
  return (
    value === null ||
    Array.isArray(value) ||
    isPlainObject(value) ||
    isBytes(value) ||
    value instanceof Opaque
  );
}

function isFunctionType(type: TypeReference, types: readonly CompoundType[]): boolean {
  return typeof type === 'number' && types[type]!.kind === 'Function';
}

function hasOptionTag(value: unknown): boolean {
  return isObject(value) && (value.tag === 'just' || value.tag === 'none');
}

/** Returns a placeholder for `original`, which fails with `getError()` when ral code inspects it. */
function deferFailure(original: unknown, getError: () => unknown): Value {
  const createFailure = (): HostFailure =>
    new HostFailure(getError(), 'invalid JavaScript value', SYNTHETIC_SITE);
  return CopiedValue.record(new UnconvertedValue(createFailure), original);
}
