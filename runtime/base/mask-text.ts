/** Finds and replaces the appearances of secrets in text. */

/** A shorter line of a secret, such as the `}` of a JSON key file, also occurs in ordinary text. */
const MIN_LINE_LENGTH = 8;
const MIN_PREFIX_LENGTH = 4;

/** Returns the forms in which `secret` may be printed: whole or by line, and literal, quoted or escaped. */
export function listAppearances(secret: string): string[] {
  const lines = secret.split(/[\r\n]/).map((line) => line.trim());
  const parts = new Set([secret.trim(), ...lines.filter((line) => line.length >= MIN_LINE_LENGTH)]);
  const forms = [...parts].flatMap((part) => [
    part,
    JSON.stringify(part).slice(1, -1),
    part.replaceAll("'", "'\\''"),
    encodeURIComponent(part.toWellFormed()),
  ]);
  return [...new Set(forms)].filter(Boolean);
}

/**
 * Replaces each of `appearances` in `text`, and each prefix of one that ends at a `truncationMark`. Overlapping
 * matches are replaced together, so that no part of either remains.
 */
export function maskText(
  text: string,
  appearances: readonly string[],
  getReplacement = (_match: string): string => '***',
  truncationMark = '…',
): string {
  const ranges: [start: number, end: number][] = [];
  for (const appearance of appearances) {
    const prefix = appearance.slice(0, MIN_PREFIX_LENGTH);
    for (let start = -1; (start = text.indexOf(prefix, start + 1)) >= 0;) {
      let length = prefix.length;
      while (length < appearance.length && text[start + length] === appearance[length]) length++;
      if (length === appearance.length || text.startsWith(truncationMark, start + length))
        ranges.push([start, start + length]);
    }
  }
  ranges.sort(([a], [b]) => a - b);
  let result = '';
  let offset = 0;
  for (let index = 0; index < ranges.length;) {
    const [start] = ranges[index]!;
    result += text.slice(offset, start);
    do offset = Math.max(offset, ranges[index]![1]);
    while (++index < ranges.length && ranges[index]![0] < offset);
    result += getReplacement(text.slice(start, offset));
  }
  return result + text.slice(offset);
}
