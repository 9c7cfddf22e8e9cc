import { andThen } from '../../base/maybe-promise.ts';
import { isSecretName } from '../../base/secret-names.ts';
import type { Site } from '../../base/site.ts';
import { toVariant } from '../../values/encoded-variant.ts';
import { getCallee } from '../../core/calls/apply.ts';
import { Callable, createBlock } from '../../core/calls/callable.ts';
import { RoundedFloat } from '../../values/decoded-numbers.ts';
import { isList, listToArray } from '../../values/list.ts';
import { getUnorderedKeys, isMap, lookupKey, setEntry } from '../../values/map.ts';
import { fitsInt } from '../../values/numbers.ts';
import {
  Float,
  getKind,
  MapView,
  Variant,
  type Fields,
  type RalMap,
  type Value,
} from '../../values/value.ts';
import {
  isOptionalField,
  type FieldDescriptor,
  type RecordDescriptor,
  type TypeDescriptor,
  type VariantDescriptor,
} from './descriptor.ts';
import {
  appendHint,
  describeExpectedType,
  describeValue,
  formatPath,
  MismatchList,
  suggestLiteral,
  suggestRename,
  type PathSegment,
} from './mismatches.ts';
import { unfoldType } from './recursive.ts';

export interface ValidationOptions {
  /** The origin of the value, such as a file name, which prefixes each mismatch. */
  readonly source?: string | undefined;
  /** No array or object of the value is referenced twice or from elsewhere, so it may be updated in place. */
  readonly isOwned?: boolean;
}

const LAST_DIGIT_CODE = 0x39;
const SHARED_FLOAT_COUNT = 1024;
const NONE = /* @__PURE__ */ new Variant('none');

/** Returns `value` converted to `type`, or throws a failure that lists each mismatch. */
export function validateValue(value: Value, type: TypeDescriptor, at: Site, source?: string): Value {
  return new Validator(at, { source }).validate(value, type);
}

/**
 * Checks one value against a type, applies its defaults, wraps its Options, and converts an Int to an expected
 * Float. Whatever needs no conversion is shared with the input. Subclasses convert text.
 */
export class Validator {
  protected readonly mismatches = new MismatchList();
  /** Its first `depth` segments lead to the current value. The others are stale. */
  protected readonly path: PathSegment[] = [];
  /** The Floats converted from small Ints, by value. Allocating one for each would dominate validation. */
  private sharedFloats: Float[] | undefined = undefined;
  private isOwned: boolean;
  private readonly source: string | undefined;

  constructor(
    protected readonly at: Site,
    options: ValidationOptions,
  ) {
    this.isOwned = options.isOwned ?? false;
    this.source = options.source;
  }

  validate(value: Value, type: TypeDescriptor): Value {
    const converted = this.convert(value, type, 0);
    this.mismatches.throwIfAny(this.source, this.at);
    return converted;
  }

  /** Converts a `value` whose kind is not that of `type`. Returns undefined if it is a mismatch. */
  protected coerce(value: Value, type: TypeDescriptor): Value | undefined {
    if (type.kind !== 'Float') return undefined;
    if (typeof value === 'number') {
      const isSmall = value >= 0 && value < SHARED_FLOAT_COUNT;
      return isSmall
        ? ((this.sharedFloats ??= new Array(SHARED_FLOAT_COUNT))[value] ??= new Float(value))
        : new Float(value);
    }
    const isConvertible = typeof value === 'bigint' && Number.isFinite(Number(value));
    return isConvertible ? new RoundedFloat(Number(value), `${value}`) : undefined;
  }

  /** Whether `value` selects a default or `` `none ``. */
  protected isNull(value: Value): boolean {
    return value === null;
  }

  protected formatLocation(path: readonly PathSegment[]): string {
    return formatPath(path);
  }

  /** Returns the likely cause of a mismatch, if there is one. */
  protected explainMismatch(value: Value, type: TypeDescriptor): string | undefined {
    const isOutOfRange = (type.kind === 'Int' || type.kind === 'Float') && getKind(value) === type.kind;
    return isOutOfRange ? 'it is outside the 64-bit range' : suggestLiteral(value, type);
  }

  protected reportMissingField(
    map: RalMap,
    field: FieldDescriptor,
    type: RecordDescriptor,
    depth: number,
  ): void {
    this.report(depth, () => {
      const unnamedKeys = getUnorderedKeys(map).filter(
        (key) => !type.fields.some(({ name }) => name === key),
      );
      const message = `expected ${describeExpectedType(field.type)}, but it is missing`;
      return appendHint(message, suggestRename(field.name, unnamedKeys));
    });
  }

  /** Records a mismatch at the first `depth` segments of the path. */
  protected report(depth: number, createMessage: (path: readonly PathSegment[]) => string): void {
    this.mismatches.add(() => {
      const path = this.path.slice(0, depth);
      return depth === 0 ? createMessage(path) : `${this.formatLocation(path)}: ${createMessage(path)}`;
    });
  }

  protected reportMismatch(value: Value, type: TypeDescriptor, depth: number): Value {
    this.report(depth, (path) => {
      const isSecret = path.some((segment) => typeof segment === 'string' && isSecretName(segment));
      const message = `expected ${describeExpectedType(type)}, got ${describeValue(value, isSecret)}`;
      return appendHint(message, this.explainMismatch(value, type));
    });
    return value;
  }

  private convert(value: Value, type: TypeDescriptor, depth: number): Value {
    switch (type.kind) {
      case 'String':
        if (typeof value === 'string') return value;
        break;
      case 'Int':
        if (typeof value === 'number' || (typeof value === 'bigint' && fitsInt(value))) return value;
        break;
      case 'Bool':
        if (typeof value === 'boolean') return value;
        break;
      case 'Float':
        if (value instanceof Float) return value;
        break;
      case 'Record':
        if (value?.constructor === Object) return this.convertRecord(value as Fields, true, type, depth);
        if (isMap(value)) return this.convertRecord(value, false, type, depth);
        break;
      case 'List':
        if (Array.isArray(value)) return this.convertItems(value, type.element, depth);
        if (isList(value)) return this.convertItems(listToArray(value), type.element, depth);
        break;
      case 'Option':
        return this.convertOption(value, type.element, depth);
      case 'Literals':
        if (type.values.includes(value as string)) return value;
        break;
      case 'Map':
        if (isMap(value)) return this.convertEntries(value, type.element, depth);
        break;
      case 'Variant':
        return this.convertVariant(value, type, depth);
      case 'Stream':
        return this.convertStream(value, type.element, depth, 0);
      case 'Function':
        if (value instanceof Callable && acceptsArity(type.parameters.length, type.result, value))
          return value;
        break;
      case 'Recursive':
        return this.convert(value, unfoldType(type), depth);
      case 'Variable':
        return value;
      case 'Unit':
      case 'Bytes':
      case 'Handle':
        if (getKind(value) === type.kind) return value;
    }
    return this.coerce(value, type) ?? this.reportMismatch(value, type, depth);
  }

  private convertItems(items: readonly Value[], element: TypeDescriptor, depth: number): Value {
    let result = items as Value[];
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as Value;
      this.path[depth] = index;
      const converted = this.convert(item, element, depth + 1);
      if (converted === item) continue;
      if (result === items && !this.isOwned) result = items.slice();
      result[index] = converted;
    }
    return result;
  }

  private convertEntries(map: RalMap, element: TypeDescriptor, depth: number): Value {
    let result = map;
    for (const key of getUnorderedKeys(map)) {
      const entry = lookupKey(map, key) as Value;
      this.path[depth] = key;
      const converted = this.convert(entry, element, depth + 1);
      if (converted !== entry) result = this.replaceField(map, result, key, converted);
    }
    return result;
  }

  /** If `isPlain`, `map` is an object and not a view, which saves two checks for each field. */
  private convertRecord(map: RalMap, isPlain: boolean, type: RecordDescriptor, depth: number): Value {
    let result = map;
    for (const field of type.fields) {
      const { name } = field;
      const value = isPlain ? getOwnField(map as Fields, name) : lookupKey(map, name);
      this.path[depth] = name;
      let converted: Value | undefined;
      if (field.default !== undefined && (value === undefined || this.isNull(value)))
        converted = this.convertDefault(field.default, field.type, depth + 1);
      else if (value !== undefined) converted = this.convert(value, field.type, depth + 1);
      else if (isOptionalField(field)) converted = NONE;
      else this.reportMissingField(map, field, type, depth + 1);
      if (converted === value || converted === undefined) continue;
      if (value === undefined && !isAppendableKey(name)) result = setEntry(result, name, converted, this.at);
      else if (isPlain && this.isOwned && result === map) (map as Record<string, Value>)[name] = converted;
      else result = this.replaceField(map, result, name, converted);
    }
    return result;
  }

  /** A default is shared by every record that lacks the field, so it is never updated in place. */
  private convertDefault(value: Value, type: TypeDescriptor, depth: number): Value {
    const { isOwned } = this;
    this.isOwned = false;
    const converted = this.convert(value, type, depth);
    this.isOwned = isOwned;
    return converted;
  }

  /** Sets `key` in `result`, which is `original` or the result of an earlier call for `original`. */
  private replaceField(original: RalMap, result: RalMap, key: string, value: Value): RalMap {
    if (result instanceof MapView) return setEntry(result, key, value, this.at);
    const fields: Record<string, Value> = result === original && !this.isOwned ? { ...result } : result;
    fields[key] = value;
    return fields;
  }

  private convertOption(value: Value, element: TypeDescriptor, depth: number): Value {
    if (this.isNull(value)) return NONE;
    if (typeof value === 'object') {
      const variant = value instanceof Variant || !mayHaveTag(element) ? toVariant(value) : undefined;
      if (variant?.tag === 'none' && variant.payload === undefined) return NONE;
      if (variant?.tag === 'just' && variant.payload !== undefined) value = variant.payload;
    }
    return new Variant('just', this.convert(value, element, depth));
  }

  private convertVariant(value: Value, type: VariantDescriptor, depth: number): Value {
    const variant = toVariant(value);
    if (!variant) return this.reportMismatch(value, type, depth);
    const { tag, payload = null } = variant;
    const expectedCase = type.cases.find((candidate) => candidate.tag === tag);
    if (!expectedCase) return type.rest === undefined ? this.reportMismatch(variant, type, depth) : variant;
    this.path[depth] = `\`${tag}`;
    const converted = this.convert(payload, expectedCase.payload ?? { kind: 'Unit' }, depth + 1);
    return converted === payload ? variant : new Variant(tag, converted);
  }

  /** Validates the item at `index` now, and each later item when a traversal reaches it. */
  private convertStream(stream: Value, element: TypeDescriptor, depth: number, index: number): Value {
    if (stream instanceof Variant && stream.tag === 'done') return stream;
    const cell = stream instanceof Variant && stream.tag === 'more' ? (stream.payload ?? null) : null;
    const [head, tail] = isMap(cell) ? [lookupKey(cell, 'head'), lookupKey(cell, 'tail')] : [];
    if (head === undefined || !(tail instanceof Callable))
      return this.reportMismatch(stream, { kind: 'Stream', element }, depth);
    const { at, source } = this;
    const path = this.path.slice(0, depth);
    const validatingTail = createBlock((cx) =>
      andThen(getCallee(tail, 0, at)(cx), (rest) => {
        const validator = new Validator(at, { source });
        validator.path.push(...path);
        const converted = validator.convertStream(rest, element, depth, index + 1);
        validator.mismatches.throwIfAny(source, at);
        return converted;
      }),
    );
    this.path[depth] = index;
    return new Variant('more', { head: this.convert(head, element, depth + 1), tail: validatingTail });
  }
}

/** A callable may take fewer arguments than its type, and return a function for the others. */
function acceptsArity(
  parameterCount: number,
  result: TypeDescriptor | undefined,
  callable: Callable,
): boolean {
  return callable.arity <= parameterCount || result?.kind === 'Variable';
}

/** Faster than `Object.hasOwn`: no value is a JavaScript function, and only `__proto__` inherits anything else. */
function getOwnField(fields: Fields, name: string): Value | undefined {
  const value = name === '__proto__' ? lookupKey(fields, name) : fields[name];
  return typeof value === 'function' ? undefined : value;
}

/** Whether assignment adds `key` at the end of a plain object. Integer-like keys would be reordered. */
function isAppendableKey(key: string): boolean {
  return key.charCodeAt(0) > LAST_DIGIT_CODE && key !== '__proto__';
}

/** Whether a value of `type` can be a map with a `tag` key, which must not be read as an encoded Option. */
function mayHaveTag(type: TypeDescriptor): boolean {
  if (type.kind === 'Recursive') return mayHaveTag(type.body);
  if (type.kind === 'Record') return type.fields.some(({ name }) => name === 'tag');
  return type.kind === 'Map' || type.kind === 'Variable';
}
