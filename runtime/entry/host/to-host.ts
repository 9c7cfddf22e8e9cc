import { toVariant } from '../../values/encoded-variant.ts';
import { Callable } from '../../core/calls/callable.ts';
import { appendHint, suggestRename } from '../../features/validation/mismatches.ts';
import { listToArray, isList } from '../../values/list.ts';
import { getEncodingKeys, getUnorderedKeys, isMap, lookupKey } from '../../values/map.ts';
import { isInt } from '../../values/numbers.ts';
import { Boxed, Float, getKind, Variant } from '../../values/value.ts';
import type { Int, Kind, List, RalMap, Value } from '../../values/value.ts';
import { Marshaller, setField, getSignature } from './marshaller.ts';
import {
  findLabelType,
  formatAlternatives,
  type LabeledType,
  type TypeReference,
  type VariableType,
} from './description.ts';
import { CopiedValue } from './generic-values.ts';
import { UnconvertedValue } from './unconverted-value.ts';

/** How a message names the JavaScript value of each kind. */
const KIND_NAMES: Readonly<Record<Kind, string>> = {
  Unit: 'null',
  Bool: 'a boolean',
  Int: 'a number',
  Float: 'a number',
  String: 'a string',
  Bytes: 'a Uint8Array',
  List: 'an array',
  Map: 'an object',
  Variant: 'an object with a tag',
  Block: 'a function',
  Lambda: 'a function',
  Native: 'a function',
  Handle: 'a handle',
};

/**
 * Deep-copies a ral value into plain JavaScript. Static types are not guarantees, so it checks the value against
 * the TypeScript type that is declared for it.
 */
export class ToHostMarshaller extends Marshaller {
  convert(value: Value, type: TypeReference): unknown {
    switch (type) {
      case 'Unit':
        // `each` and `for` return their last callback's value, although their static type is Unit.
        return null;
      case 'String':
        return typeof value === 'string' ? value : this.throwMismatch(type, value);
      case 'Int':
      case 'Float':
      case 'Numeric':
      case 'Fractional':
        return this.convertNumber(value, type);
      case 'Bool':
      case 'Bytes':
      case 'Handle':
        return getKind(value) === type ? this.convertByKind(value) : this.throwMismatch(type, value);
      case 'variable':
        return this.convertUntyped(value);
      default:
        return this.convertCompound(value, type);
    }
  }

  private throwMismatch(expected: Kind, value: Value): never {
    const describeKind = (kind: Kind): string => `${KIND_NAMES[kind]} (${kind})`;
    const found = value instanceof UnconvertedValue ? 'not plain data' : describeKind(getKind(value));
    throw new TypeError(`${this.propertyPath} must be ${describeKind(expected)}, but is ${found}`);
  }

  private convertCompound(value: Value, index: number): unknown {
    const type = this.context.types[index]!;
    switch (type.kind) {
      case 'List':
        return isList(value) ? this.convertList(value, type.element) : this.throwMismatch('List', value);
      case 'Map':
        return isMap(value) ? this.convertMap(value, () => type.element) : this.throwMismatch('Map', value);
      case 'Record':
      case 'Variant':
        return this.convertLabeled(value, type);
      case 'Function':
        return value instanceof Callable
          ? this.context.functionToHost(value, type, this.propertyPath)
          : this.throwMismatch('Block', value);
      case 'Literals':
        return this.expectLiteral(this.convert(value, 'String') as string, type);
      case 'Nullable':
        return value === null ? null : this.convert(value, type.element);
      case 'Unchecked':
        return this.convertUntyped(value);
      case 'Variable':
        return this.convertGeneric(value, index, type);
    }
  }

  /** Restores the JavaScript type of an Int or of Unit that was given for `variable`. */
  private convertGeneric(value: Value, index: number, variable: VariableType): unknown {
    if (value !== null && !isInt(value)) return this.convertUntyped(value);
    const given = this.context.variables.find(this.getVariableKey(index, variable));
    if (value === null) return given?.unit === 'undefined' ? undefined : null;
    if (!given?.integer) return this.convertInteger(value);
    if (given.integer === 'bigint') return BigInt(value);
    return typeof value === 'number' || BigInt(Number(value)) === value
      ? Number(value)
      : this.convertInteger(value);
  }

  private convertUntyped(value: Value): unknown {
    return CopiedValue.hasOriginal(value) ? CopiedValue.getOriginal(value) : this.convertByKind(value);
  }

  private convertByKind(value: Value): unknown {
    if (isInt(value)) return this.convertInteger(value);
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Boxed && value.sourceText !== undefined)
      return this.convertDecodedNumber(value.sourceText);
    if (value instanceof Float) return value.value;
    if (value instanceof Uint8Array) return new Uint8Array(value);
    if (isList(value)) return this.convertList(value, 'variable');
    if (isMap(value)) return this.convertMap(value, () => 'variable');
    if (value instanceof Variant) return this.convertVariant(value, 'variable');
    if (!(value instanceof Callable)) return value;
    return this.context.functionToHost(value, getSignature(value, undefined), this.propertyPath);
  }

  /** `number` declares both kinds, and decoded data may have either where inference found the other. */
  private convertNumber(value: Value, type: 'Int' | 'Float' | 'Numeric' | 'Fractional'): Int {
    if (isInt(value)) return type === 'Float' ? Number(value) : this.convertInteger(value);
    if (value instanceof UnconvertedValue || getKind(value) !== 'Float')
      return this.throwMismatch(type === 'Int' ? 'Int' : 'Float', value);
    if (type === 'Float' && value instanceof Float) return value.value;
    const number = this.convertByKind(value) as Int;
    if (type !== 'Int' || this.context.integerMode !== 'bigint') return number;
    if (typeof number === 'bigint' || Number.isSafeInteger(number)) return BigInt(number);
    throw new TypeError(`${this.propertyPath} must be a bigint (Int), but is ${number} (Float)`);
  }

  private convertInteger(value: Int): Int {
    const { integerMode } = this.context;
    if (integerMode === 'bigint') return BigInt(value);
    if (typeof value === 'number' || integerMode === 'exact') return value;
    throw new RangeError(
      `${this.propertyPath} is ${value}, which a number would round; call .with({ bigint: true }) to get bigints`,
    );
  }

  /** `text` is a decoded number that neither an Int nor a Float represents exactly. */
  private convertDecodedNumber(text: string): Int {
    if (/^-?\d+$/.test(text)) return this.convertInteger(BigInt(text));
    if (Number.isFinite(Number(text))) return Number(text);
    throw new RangeError(`${this.propertyPath} is ${text}, which is outside the range of a number`);
  }

  private convertList(list: List, element: TypeReference): unknown[] {
    this.enterCollection();
    return this.leaveCollection(
      listToArray(list).map((item, index) => this.convertElement(index, item, element)),
    );
  }

  private convertMap(map: RalMap, getType: (key: string) => TypeReference): Record<string, unknown> {
    const object = {};
    this.enterCollection();
    for (const key of getEncodingKeys(map))
      setField(object, key, this.convertElement(key, lookupKey(map, key) as Value, getType(key)));
    return this.leaveCollection(object);
  }

  private convertLabeled(value: Value, type: LabeledType): unknown {
    const isGeneric = type.rest !== undefined && this.context.variables.find(type.rest) !== undefined;
    // The original's Ints are numbers.
    if (isGeneric && this.context.integerMode !== 'bigint' && CopiedValue.hasOriginal(value))
      return CopiedValue.getOriginal(value);
    if (type.kind === 'Record')
      return isMap(value) ? this.convertRecord(value, type) : this.throwMismatch('Map', value);
    const variant = toVariant(value) ?? this.throwMismatch('Variant', value);
    const payloadType = findLabelType(type, variant.tag) ?? (isGeneric ? type.rest : undefined);
    if (payloadType !== undefined) return this.convertVariant(variant, payloadType);
    const tags = formatAlternatives(type.labels.map(([label]) => label));
    throw new TypeError(`${this.propertyPath}.tag must be ${tags}, but is '${variant.tag}'`);
  }

  private convertRecord(map: RalMap, type: LabeledType): object {
    const object = this.convertMap(map, (key) => findLabelType(type, key) ?? type.rest ?? 'variable');
    for (const [label, field] of type.labels) {
      if (Object.hasOwn(object, label) || this.isUnknown(field)) continue;
      // Only the `stdout` of an error record is optional in a result.
      if (field === 'String' && type.optionalLabels?.includes(label)) setField(object, label, '');
      else this.throwMissingField(map, label, type);
    }
    return object;
  }

  private throwMissingField(map: RalMap, label: string, type: LabeledType): never {
    const otherKeys = getUnorderedKeys(map).filter((key) => findLabelType(type, key) === undefined);
    const message = `${this.propertyPath} must have the field '${label}', but it is missing`;
    throw new TypeError(appendHint(message, suggestRename(label, otherKeys)));
  }

  private convertVariant({ tag, payload }: Variant, payloadType: TypeReference): object {
    if (payload === undefined && (payloadType === 'Unit' || this.isUnknown(payloadType))) return { tag };
    this.enterCollection();
    return this.leaveCollection({
      tag,
      payload: this.convertElement('payload', payload ?? null, payloadType),
    });
  }

  private convertElement(segment: string | number, value: Value, type: TypeReference): unknown {
    this.setPathSegment(segment);
    return this.convert(value, type);
  }

  /** Whether the declaration of `type` may include `undefined`. */
  private isUnknown(type: TypeReference): boolean {
    const kind = typeof type === 'number' ? this.context.types[type]!.kind : type;
    return kind === 'variable' || kind === 'Variable' || kind === 'Unchecked';
  }
}
