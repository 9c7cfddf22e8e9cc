const NEWLINE = 0x0a;

export function countNewlines(bytes: Buffer): number {
  // `Buffer.indexOf` costs several times as much per call as the search of a string.
  const text = bytes.toString('latin1');
  let count = 0;
  for (let offset = 0; (offset = text.indexOf('\n', offset) + 1) > 0;) count++;
  return count;
}

/** Returns the offset after the first `lineCount` lines of `bytes`, or undefined if it has fewer newlines. */
export function skipLines(bytes: Buffer, lineCount: number): number | undefined {
  let offset = 0;
  for (let index = 0; index < lineCount; index++) {
    offset = bytes.indexOf(NEWLINE, offset) + 1;
    if (offset === 0) return undefined;
  }
  return offset;
}

/** Returns the offset of the last `lineCount` lines of `bytes`, or undefined if no line precedes them. */
export function findLastLines(bytes: Buffer, lineCount: number): number | undefined {
  let offset = bytes.length;
  for (let index = 0; index < lineCount; index++) {
    offset = offset < 2 ? 0 : bytes.lastIndexOf(NEWLINE, offset - 2) + 1;
    if (offset === 0) return undefined;
  }
  return offset;
}
