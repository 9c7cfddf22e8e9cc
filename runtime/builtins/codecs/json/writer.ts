import { createBuiltinFailure } from '../../../base/failure.ts';
import type { Site } from '../../../base/site.ts';
import { getVariantFields } from '../../../values/encoded-variant.ts';
import { getEncodingKeys } from '../../../values/map.ts';
import { sortStrings } from '../../../values/strings.ts';
import {
  Boxed,
  Float,
  KEY_ORDER,
  ListView,
  MapView,
  Variant,
  type DecodedFields,
  type Fields,
  type Value,
} from '../../../values/value.ts';
import { LINE_FEED } from '../utf8.ts';
import { formatFloat } from './numbers.ts';

const SPACE = 0x20;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const INITIAL_CAPACITY = 256;
/** Up to this length, copying a string in a JavaScript loop is faster than a call into Node. */
const MAX_SHORT_STRING_LENGTH = 128;

interface Shape {
  readonly keys: readonly string[];
  readonly sortedKeys: readonly string[];
}

/** Returns `value` as JSON. With `isIndented`, it is indented and ends in a newline. */
export function encodeJson(value: Value, at: Site, isIndented = false): Uint8Array {
  const writer = new JsonWriter(at, isIndented);
  writer.addValue(value, isIndented ? '\n' : '');
  return writer.takeBytes();
}

/** Writes JSON directly into a buffer, which avoids building and encoding a string. */
export class JsonWriter {
  private bytes = Buffer.allocUnsafe(INITIAL_CAPACITY);
  /** The bytes from `start` to `completedEnd` are complete values that `takeBytes` has not yet returned. */
  private start = 0;
  private completedEnd = 0;
  private end = 0;
  /**
   * The last shape seen for each first key. Consecutive records usually share a shape, so it is sorted once.
   */
  private readonly shapes = new Map<string | undefined, Shape>();
  private depth = 0;

  /** With `isIndented`, the layout is that of `JSON.stringify(value, null, 2)`. */
  constructor(
    private readonly at: Site,
    private readonly isIndented = false,
  ) {}

  get bufferedByteCount(): number {
    return this.completedEnd - this.start;
  }

  addValue(value: Value, terminator: '' | '\n'): void {
    try {
      this.writeValue(value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw createBuiltinFailure(this.at, 'the value is nested too deeply, or too large');
    }
    this.writeAscii(terminator);
    this.completedEnd = this.end;
  }

  /** Returns the values written since the last call, excluding the partial output of one that failed. */
  takeBytes(): Uint8Array {
    return this.bytes.subarray(this.start, (this.start = this.completedEnd));
  }

  private writeValue(value: Value): void {
    if (typeof value === 'string') this.writeString(value);
    else if (typeof value !== 'object' || value === null) this.writeAscii(`${value}`);
    else if (Array.isArray(value) || value instanceof Uint8Array) this.writeArray(value);
    else if (value instanceof Boxed) this.writeBoxed(value);
    else this.writeRecord(value as Fields);
  }

  /** `text` must be ASCII. */
  private writeAscii(text: string): void {
    const bytes = this.reserveBytes(text.length);
    for (let index = 0; index < text.length; index++) bytes[this.end + index] = text.charCodeAt(index);
    this.end += text.length;
  }

  private writeBoxed(value: Boxed): void {
    if (value.sourceText !== undefined) return this.writeAscii(value.sourceText);
    if (value instanceof Float) return this.writeAscii(formatFloat(value.value));
    if (value instanceof ListView) return this.writeArray(value.toArray());
    if (value instanceof MapView) return this.writeMembers(value.getEncodingKeys(), value);
    if (!(value instanceof Variant))
      throw createBuiltinFailure(this.at, `cannot encode a value of kind ${value.kind} as JSON`);
    this.writeRecord(getVariantFields(value));
  }

  /** Starts a line, after changing the depth of indentation by `depthChange`. */
  private writeLineBreak(depthChange: number): void {
    const width = 2 * (this.depth += depthChange);
    const bytes = this.reserveBytes(width + 1);
    bytes[this.end++] = LINE_FEED;
    for (let index = 0; index < width; index++) bytes[this.end++] = SPACE;
  }

  private writeArray(items: ArrayLike<Value>): void {
    this.writeAscii('[');
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.writeAscii(',');
      if (this.isIndented) this.writeLineBreak(index === 0 ? 1 : 0);
      this.writeValue(items[index] as Value);
    }
    if (this.isIndented && items.length > 0) this.writeLineBreak(-1);
    this.writeAscii(']');
  }

  private writeRecord(fields: DecodedFields): void {
    if (fields[KEY_ORDER]) return this.writeMembers(getEncodingKeys(fields), fields);
    const keys = Object.keys(fields);
    let shape = this.shapes.get(keys[0]);
    if (shape?.keys.length !== keys.length || !shape.keys.every((key, index) => key === keys[index])) {
      shape = { keys, sortedKeys: sortStrings([...keys]) };
      this.shapes.set(keys[0], shape);
    }
    this.writeMembers(shape.sortedKeys, fields);
  }

  private writeMembers(keys: readonly string[], map: Fields | MapView): void {
    const isView = map instanceof MapView;
    this.writeAscii('{');
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      if (index > 0) this.writeAscii(',');
      if (this.isIndented) this.writeLineBreak(index === 0 ? 1 : 0);
      this.writeString(key);
      this.writeAscii(this.isIndented ? ': ' : ':');
      this.writeValue((isView ? map.get(key) : map[key]) as Value);
    }
    if (this.isIndented && keys.length > 0) this.writeLineBreak(-1);
    this.writeAscii('}');
  }

  private writeString(text: string): void {
    if (text.length > MAX_SHORT_STRING_LENGTH) return this.writeEscapedString(text);
    const bytes = this.reserveBytes(text.length + 2);
    let { end } = this;
    bytes[end++] = QUOTE;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < 0x20 || code > 0x7f || code === QUOTE || code === BACKSLASH)
        return this.writeEscapedString(text);
      bytes[end++] = code;
    }
    bytes[end++] = QUOTE;
    this.end = end;
  }

  private writeEscapedString(text: string): void {
    const json = JSON.stringify(text);
    const byteCount = this.reserveBytes(json.length * 3).write(json, this.end);
    this.end += byteCount;
  }

  private reserveBytes(size: number): Buffer {
    if (this.end + size > this.bytes.length) this.growBuffer(size);
    return this.bytes;
  }

  private growBuffer(size: number): void {
    const pending = this.bytes.subarray(this.start, this.end);
    this.bytes = Buffer.allocUnsafe(Math.max(2 * pending.length + size, Buffer.poolSize));
    this.bytes.set(pending);
    this.completedEnd -= this.start;
    this.start = 0;
    this.end = pending.length;
  }
}
