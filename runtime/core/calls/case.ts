import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getKind, Variant, type Value } from '../../values/value.ts';

/** V8 merges the test of `constructor` with the load of `tag`, while `instanceof` walks the prototype chain. */
export function getVariantTag(value: Value): string | undefined {
  return value?.constructor === Variant ? (value as Variant).tag : undefined;
}

export function createUnmatchedCaseFailure(value: Value, at: Site): Failure {
  const cause =
    value instanceof Variant ? `no arm for \`${value.tag}` : `expected a Variant, got ${getKind(value)}`;
  return new Failure(`case: ${cause}`, at);
}
