import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { isList } from '../values/list.ts';
import { isMap, getSortedEntries } from '../values/map.ts';
import { getKind, type Value } from '../values/value.ts';

/** A value within the options map of `within` or `grant`, with its key path for error messages. */
export class OptionReader {
  constructor(
    readonly value: Value,
    /** The key path, such as `grant fs read`. */
    readonly path: string,
    readonly at: Site | undefined,
  ) {}

  createFailure(message: string, hint?: string): Failure {
    return new Failure(`${this.path}: ${message}`, this.at, { hint });
  }

  createMismatchFailure(expected: string, hint?: string): Failure {
    return this.createFailure(`expected ${expected}, got ${getKind(this.value)}`, hint);
  }

  /** Returns the map's entries; `[]` counts as an empty map. If `allowedKeys` is given, any other key is an error. */
  entries(allowedKeys?: readonly string[]): Map<string, OptionReader> {
    const { value } = this;
    const entries = new Map<string, OptionReader>();
    if (isList(value) && value.length === 0) return entries;
    if (!isMap(value)) throw this.createMismatchFailure('a Map');
    for (const [key, entry] of getSortedEntries(value)) {
      if (allowedKeys && !allowedKeys.includes(key)) {
        throw this.createFailure(`unknown key '${key}'`, `the keys are ${allowedKeys.join(', ')}`);
      }
      entries.set(key, new OptionReader(entry, `${this.path} ${key}`, this.at));
    }
    return entries;
  }
}

export function decodeString(option: OptionReader): string {
  if (typeof option.value === 'string') return option.value;
  throw option.createMismatchFailure('a String');
}

export function decodeBool(option: OptionReader): boolean {
  if (typeof option.value === 'boolean') return option.value;
  throw option.createMismatchFailure('a Bool');
}
