import { writeOutput, type Call } from './call.ts';
import { HEAD } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { MAX_STREAM_COUNT, parseExtent, WINDOW_SIZE, writeExcerpts, type Extent } from './excerpts.ts';
import type { Input } from './input.ts';
import { countNewlines, findLastLines, skipLines } from './newlines.ts';
import { readStream } from './streams.ts';

export const getHeadUtility = /* @__PURE__ */ defineUtility(HEAD, (call) => {
  const extent = parseExtent(call);
  const { unit, sign, count } = extent;
  // GNU then reads no more than it writes, and the rest of a chunk cannot be put back into a pipe.
  const leavesExactRest = sign !== '-' && (unit === 'bytes' || count === 0);
  return writeExcerpts(
    call,
    (input) => (leavesExactRest && !input.stats ? decline() : selectStart(input, extent)),
    (_, excerpt) => excerpt.length,
    () => (leavesExactRest || sign === '-' || count > MAX_STREAM_COUNT ? decline() : copyLines(call, count)),
  );
});

function selectStart({ size, read }: Input, { unit, sign, count }: Extent): Buffer {
  if (unit === 'bytes') return read(0, sign === '-' ? Math.max(0, size - count) : Math.min(size, count));
  if (sign === '-') {
    const content = read(0, size);
    return content.subarray(0, findLastLines(content, count) ?? 0);
  }
  const window = read(0, Math.min(size, WINDOW_SIZE));
  const end = skipLines(window, count);
  if (end !== undefined || window.length === size) return window.subarray(0, end);
  const content = read(0, size);
  return content.subarray(0, skipLines(content, count));
}

async function copyLines(call: Call, lineCount: number): Promise<number> {
  let remainingCount = lineCount;
  await readStream(call, (chunk) => {
    const end = skipLines(chunk, remainingCount);
    if (end === undefined) remainingCount -= countNewlines(chunk);
    writeOutput(call, chunk.subarray(0, end));
    return end !== undefined;
  });
  return 0;
}
