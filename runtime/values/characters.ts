import type { Site } from '../base/site.ts';
import { detachSubstring, hasSurrogates } from './strings.ts';

/** The maximum number of code points scanned to convert an index to an offset. */
const STRIDE = 256;

interface Measurement {
  readonly text: string;
  /** The number of code points. */
  readonly count: number;
  /** The offset of every `STRIDE`-th code point, once one has been needed. */
  offsets?: readonly number[];
}

/** The most recently used long strings, newest first. They keep loops over a few strings linear. */
const measurements: Measurement[] = [];
const MAX_MEASUREMENTS = 8;
/**
 * The index in `measurements` at which each site last found its string. A loop repeats these indexes. Comparing
 * a string with itself takes constant time, but comparing it with another of its length scans both.
 */
const predictedIndexes = /* @__PURE__ */ new WeakMap<Site, number>();
/** The interpolations that extend an unmeasured string of the same length as a measured one. */
const unmeasuredSites = /* @__PURE__ */ new Set<Site>();

export function countCharacters(text: string, at: Site): number {
  return text.length > STRIDE ? getMeasurement(text, at).count : scanCharacterCount(text);
}

/** Returns up to `count` code points from the one at index `start`. */
export function sliceCharacters(text: string, start: number, count: number, at: Site): string {
  const from = getCharacterOffset(text, start, at);
  if (count <= STRIDE || count < text.length / 4) {
    const units = text.slice(from, from + count);
    return detachSubstring(
      hasSurrogates(units) ? text.slice(from, advanceOffset(text, from, count)) : units,
      text,
    );
  }
  // A loop may shorten the text repeatedly, and must not scan each version.
  const resultCount = Math.min(count, countCharacters(text, at) - start);
  const result = detachSubstring(text.slice(from, getCharacterOffset(text, start + count, at)), text);
  if (result.length > STRIDE) addMeasurement(result, resultCount);
  return result;
}

/**
 * Joins `parts`, and derives the count of the result if that of the longest part is known. V8 joins strings
 * in constant time, but copies all of the result when it is first scanned.
 */
export function concatenate(parts: readonly string[], at: Site): string {
  let text = parts[0]!;
  for (let index = 1; index < parts.length; index++) text += parts[index]!;
  if (text.length > STRIDE && measurements.length > 0) deriveMeasurement(text, parts, at);
  return text;
}

function deriveMeasurement(text: string, parts: readonly string[], at: Site): void {
  let longestIndex = 0;
  for (let index = 1; index < parts.length; index++)
    if (parts[index]!.length > parts[longestIndex]!.length) longestIndex = index;
  const longest = parts[longestIndex]!;
  if (!measurements.some((known) => known.text.length === longest.length) || unmeasuredSites.has(at)) return;
  let count = findMeasurement(longest, at)?.count;
  if (count === undefined) {
    unmeasuredSites.add(at);
    return;
  }
  for (let index = 0; index < parts.length; index++)
    if (index !== longestIndex) count += countCharacters(parts[index]!, at);
  addMeasurement(text, count);
}

/** Returns the UTF-16 offset of the code point at `index`, or `text.length` if `index` is past the end. */
function getCharacterOffset(text: string, index: number, at: Site): number {
  if (index <= STRIDE) return advanceOffset(text, 0, index);
  const measurement = getMeasurement(text, at);
  const { count } = measurement;
  if (count === text.length) return Math.min(index, count);
  if (count - index <= STRIDE) return getOffsetFromEnd(text, count - index);
  const offsets = (measurement.offsets ??= listStrideOffsets(text));
  return advanceOffset(text, offsets[Math.floor(index / STRIDE)]!, index % STRIDE);
}

/** Returns the offset that is `stepCount` code points after `offset`, or `text.length` if there are fewer. */
function advanceOffset(text: string, offset: number, stepCount: number): number {
  for (; stepCount > 0 && offset < text.length; stepCount--) {
    offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  }
  return offset;
}

function getOffsetFromEnd(text: string, stepCount: number): number {
  let offset = text.length;
  for (; stepCount > 0; stepCount--) offset -= text.codePointAt(offset - 2)! > 0xffff ? 2 : 1;
  return offset;
}

function listStrideOffsets(text: string): number[] {
  const offsets: number[] = [];
  for (let offset = 0; offset < text.length; offset = advanceOffset(text, offset, STRIDE))
    offsets.push(offset);
  return offsets;
}

function getMeasurement(text: string, at: Site): Measurement {
  const known = findMeasurement(text, at);
  if (known) return known;
  // `text` may be the string that one of these sites extends.
  if (unmeasuredSites.size > 0) unmeasuredSites.clear();
  return addMeasurement(text, scanCharacterCount(text));
}

/** Also moves the result to the front of `measurements`. */
function findMeasurement(text: string, at: Site): Measurement | undefined {
  let index = predictedIndexes.get(at) ?? 0;
  if (measurements[index]?.text !== text) {
    index = measurements.findIndex((known) => known.text === text);
    if (index < 0) return undefined;
    predictedIndexes.set(at, index);
  }
  return moveToFront(measurements[index]!, index);
}

function addMeasurement(text: string, count: number): Measurement {
  return moveToFront({ text, count }, Math.min(measurements.length, MAX_MEASUREMENTS - 1));
}

/** Overwrites the item at `index` by shifting those before it, and stores `measurement` first. */
function moveToFront(measurement: Measurement, index: number): Measurement {
  for (; index > 0; index--) measurements[index] = measurements[index - 1]!;
  return (measurements[0] = measurement);
}

function scanCharacterCount(text: string): number {
  if (!hasSurrogates(text)) return text.length;
  let count = 0;
  for (let offset = 0; offset < text.length; count++) offset = advanceOffset(text, offset, 1);
  return count;
}
