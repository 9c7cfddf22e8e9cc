/** Carries the notation of a decoded YAML or TOML map, such as `0755`, to the maps that are derived from it. */
import type { RalMap } from './value.ts';

export const NOTATION: unique symbol = /* @__PURE__ */ Symbol('notation');

/** The property is enumerable on a map, so that an update by object spread copies it. */
export interface Notated {
  [NOTATION]?: object;
}

/** The notations of two merged maps. */
export class MergedNotation {
  constructor(readonly parts: readonly object[]) {}
}

/** Gives `created`, which must not be shared yet, the notations of `left` and `right`. */
export function inheritNotation<T extends RalMap>(created: T, left: RalMap, right = left): T {
  const leftNotation = (left as Notated)[NOTATION];
  const rightNotation = (right as Notated)[NOTATION];
  const isMerged = leftNotation && rightNotation && leftNotation !== rightNotation;
  const notation = isMerged
    ? new MergedNotation([leftNotation, rightNotation])
    : (rightNotation ?? leftNotation);
  if (notation) (created as Notated)[NOTATION] = notation;
  return created;
}
