/** The wording of diagnostics for a later edition of ral than the one that ralc implements. */

export const LATER_EDITION = "upstream ral's later edition";

export function describeLaterFeature(feature: string): string {
  return `${feature} is from ${LATER_EDITION}, which ralc does not implement`;
}
