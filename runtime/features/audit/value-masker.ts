import { decodeLatin1, encodeAsByteString } from '../../base/bytes.ts';
import { maskText } from '../../base/mask-text.ts';
import type { Run } from '../../core/run.ts';
import { listSecretAppearances } from '../../core/secrets.ts';
import { formatValue } from '../../values/format.ts';
import { isList, listToArray } from '../../values/list.ts';
import { getEncodingKeys, isMap, lookupKey } from '../../values/map.ts';
import { Variant, type Fields, type Value } from '../../values/value.ts';

/** The fields whose values are fixed words, by which a script selects observations. */
const KEYWORD_FIELDS = ['kind', 'origin', 'mode', 'outcome', 'resource', 'decision', 'op'];

/** Masks, in ral values, the secrets that are known when it is constructed. */
export class ValueMasker {
  private readonly appearances: readonly string[];
  /** `appearances` in UTF-8, with one character per byte. */
  private readonly byteAppearances: readonly string[];

  constructor(run: Run) {
    this.appearances = listSecretAppearances(run);
    this.byteAppearances = this.appearances.map(encodeAsByteString);
  }

  maskObservation(observation: Fields): Fields {
    if (this.appearances.length === 0) return observation;
    const maskField = ([name, value]: [string, Value]): [string, Value] => {
      if (KEYWORD_FIELDS.includes(name)) return [name, value];
      const isTruncated = `${name}_omitted` in observation;
      return [name, isTruncated ? this.maskBytes(value as Uint8Array, true) : this.maskValue(value)];
    };
    return Object.fromEntries(Object.entries(observation).map(maskField));
  }

  maskValue(value: Value): Value {
    if (typeof value === 'string') return maskText(value, this.appearances);
    if (value instanceof Uint8Array) return this.maskBytes(value);
    if (typeof value !== 'object' || this.appearances.length === 0) return value;
    const text = formatValue(value);
    return maskText(text, this.appearances) === text ? value : this.maskStructure(value);
  }

  /** If `isTruncated`, `bytes` may end within a secret. */
  maskBytes(bytes: Uint8Array, isTruncated = false): Uint8Array {
    if (bytes.length === 0 || this.appearances.length === 0) return bytes;
    const mark = encodeAsByteString('…');
    const suffix = isTruncated ? mark : '';
    const text = decodeLatin1(bytes) + suffix;
    const masked = maskText(text, this.byteAppearances, undefined, mark);
    return masked === text ? bytes : Buffer.from(masked.slice(0, masked.length - suffix.length), 'latin1');
  }

  private maskStructure(value: Value): Value {
    if (value instanceof Uint8Array) return this.maskBytes(value);
    if (isList(value)) return listToArray(value).map((item) => this.maskStructure(item));
    if (value instanceof Variant && value.payload !== undefined)
      return new Variant(value.tag, this.maskStructure(value.payload));
    if (isMap(value)) {
      return Object.fromEntries(
        getEncodingKeys(value).map((key) => [
          maskText(key, this.appearances),
          this.maskStructure(lookupKey(value, key) as Value),
        ]),
      );
    }
    const text = formatValue(value);
    const masked = maskText(text, this.appearances);
    return masked === text ? value : masked;
  }
}
