import { toByteArray } from '../../os/descriptors.ts';
import { listToArray, isList } from '../../values/list.ts';
import { getEncodingKeys, isMap, lookupKey } from '../../values/map.ts';
import { formatValue } from '../../values/format.ts';
import { Boxed, Float, Opaque, Variant, type Value } from '../../values/value.ts';

const CHUNK_LENGTH = 1_048_576;

/**
 * Writes an audit report as JSON. Unlike `to-json`, it accepts every kind of value and writes Bytes as text.
 * The output is produced in chunks, because a report can exceed the maximum length of a string.
 */
export class ReportWriter {
  private pendingText = '';

  constructor(private readonly writeChunk: (text: string) => void) {}

  writeReport(report: Value, isPretty: boolean): void {
    this.writeValue(report, isPretty ? '\n' : '');
    this.writeChunk(`${this.pendingText}\n`);
    this.pendingText = '';
  }

  /** `linePrefix` is a newline plus the current indentation, or empty for compact output. */
  private writeValue(value: Value, linePrefix: string): void {
    if (value === null) this.append('null');
    else if (typeof value === 'string' || value instanceof Uint8Array) this.writeString(value);
    else if (value instanceof Boxed && value.sourceText !== undefined) this.append(value.sourceText);
    else if (value instanceof Float)
      this.append(formatValue(value) + (Number.isInteger(value.value) ? '.0' : ''));
    else if (value instanceof Opaque)
      this.writeValue({ type: value.kind, text: value.describe() }, linePrefix);
    else if (value instanceof Variant) {
      const { tag, payload } = value;
      this.writeValue(payload === undefined ? { tag } : { tag, payload }, linePrefix);
    } else if (isList(value)) {
      this.writeMembers('[]', listToArray(value).entries(), linePrefix);
    } else if (isMap(value)) {
      const entries = getEncodingKeys(value).map((key) => [key, lookupKey(value, key) as Value] as const);
      this.writeMembers('{}', entries, linePrefix);
    } else this.append(formatValue(value));
  }

  /** String keys are written as member names, and list indices are skipped. */
  private writeMembers(
    brackets: '[]' | '{}',
    members: Iterable<readonly [string | number, Value]>,
    linePrefix: string,
  ): void {
    const memberPrefix = linePrefix && `${linePrefix}  `;
    let separator = '';
    this.append(brackets[0]!);
    for (const [key, member] of members) {
      this.append(separator + memberPrefix);
      if (typeof key === 'string') this.append(`${JSON.stringify(key)}:${memberPrefix && ' '}`);
      this.writeValue(member, memberPrefix);
      separator = ',';
    }
    this.append((separator && linePrefix) + brackets[1]!);
  }

  private writeString(data: string | Uint8Array): void {
    if (data.length <= CHUNK_LENGTH) return this.append(JSON.stringify(formatValue(data)));
    const bytes = toByteArray(data);
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    this.append('"');
    for (let start = 0; start < bytes.length; start += CHUNK_LENGTH) {
      const end = start + CHUNK_LENGTH;
      const text = decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
      this.append(JSON.stringify(text).slice(1, -1));
    }
    this.append('"');
  }

  private append(text: string): void {
    this.pendingText += text;
    if (this.pendingText.length < CHUNK_LENGTH) return;
    this.writeChunk(this.pendingText);
    this.pendingText = '';
  }
}
