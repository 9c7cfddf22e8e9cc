import { lookupKey } from '../../values/map.ts';
import { MergedNotation, NOTATION, type Notated } from '../../values/map-notation.ts';
import { Float, type List, type RalMap, type Value } from '../../values/value.ts';

/** The source text of a scalar that its encoder would write in another way, such as `0755` or a TOML date. */
export interface Spelling {
  readonly value: Value;
  readonly text: string;
}

/** How a decoded collection was written. Only the encoder of the same `format` uses it. */
export interface Notation {
  readonly format: 'yaml' | 'toml';
  /** By key or index. */
  readonly spellings?: ReadonlyMap<string | number, Spelling> | undefined;
  /** The YAML keys without quotes that a reader may resolve to a number or a Bool, such as `200` and `on`. */
  readonly plainKeys?: ReadonlySet<string> | undefined;
  /** The TOML table has no header. */
  readonly isInline?: boolean;
}

/** A Float is a box, so its spelling follows it into any collection. */
const floatSpellings = /* @__PURE__ */ new WeakMap<
  Float,
  Pick<Notation, 'format'> & Pick<Spelling, 'text'>
>();

export function attachNotation<T extends List | RalMap>(collection: T, notation: Notation): T {
  for (const { value, text } of notation.spellings?.values() ?? []) {
    if (value instanceof Float) floatSpellings.set(value, { format: notation.format, text });
  }
  return Object.defineProperty(collection, NOTATION, {
    value: notation,
    enumerable: !Array.isArray(collection),
  });
}

/** Returns what `collection` records for `format`, which is nothing if it was not decoded from that format. */
export function getNotation(collection: List | RalMap, format: Notation['format']): Notation {
  const recorded = (collection as Notated)[NOTATION] as Notation | MergedNotation | undefined;
  if (!(recorded instanceof MergedNotation)) return recorded?.format === format ? recorded : { format };
  const notations: Notation[] = [];
  const parts = new Set(recorded.parts);
  for (const part of parts) {
    if (part instanceof MergedNotation) for (const inner of part.parts) parts.add(inner);
    else if ((part as Notation).format === format) notations.push(part as Notation);
  }
  const getCurrentSpellings = ({ spellings = new Map() }: Notation): [string | number, Spelling][] =>
    [...spellings].filter(([key, { value }]) => lookupKey(collection as RalMap, key as string) === value);
  return {
    format,
    spellings: new Map(notations.flatMap(getCurrentSpellings)),
    plainKeys: new Set(notations.flatMap(({ plainKeys = [] }) => [...plainKeys])),
    isInline: notations.every(({ isInline }) => isInline) && notations.length > 0,
  };
}

/** Returns the source text of the member `key`, if it still has the decoded `value`. */
export function findSpelling(notation: Notation, key: string | number, value: Value): string | undefined {
  const spelling = notation.spellings?.get(key);
  if (spelling?.value === value) return spelling.text;
  const floatSpelling = value instanceof Float ? floatSpellings.get(value) : undefined;
  return floatSpelling?.format === notation.format ? floatSpelling.text : undefined;
}
