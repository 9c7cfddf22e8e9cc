import { reserveBytes, writeOutput, type Call } from './call.ts';
import { TAIL } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { MAX_STREAM_COUNT, parseExtent, WINDOW_SIZE, writeExcerpts, type Extent } from './excerpts.ts';
import type { Input } from './input.ts';
import { findLastLines, skipLines } from './newlines.ts';
import { summarizeStream } from './streams.ts';

export const getTailUtility = /* @__PURE__ */ defineUtility(TAIL, (call) => {
  const { options, operands } = call;
  const extent = parseExtent(call);
  const { sign, count } = extent;
  // `tail -5` accepts only one file and no option, and `tail +5` is an option in some versions.
  if (options.has('-COUNT') && (options.size > 1 || operands.length > 1)) decline();
  if (operands[0]?.startsWith('+')) decline();
  // GNU then opens no input.
  if (count === 0 && sign !== '+') decline();
  return writeExcerpts(
    call,
    (input) => {
      // Advancing standard input takes a read of all of it.
      if (input.consume) reserveBytes(call, input.size);
      return selectEnd(input, extent);
    },
    (input) => input.size,
    () => (sign === '+' || count > MAX_STREAM_COUNT ? decline() : copyEnd(call, extent)),
  );
});

function selectEnd({ size, read }: Input, { unit, sign, count }: Extent): Buffer {
  const skippedCount = Math.max(0, count - 1);
  if (unit === 'bytes')
    return read(sign === '+' ? Math.min(size, skippedCount) : Math.max(0, size - count), size);
  if (sign === '+') {
    const content = read(0, size);
    return content.subarray(skipLines(content, skippedCount) ?? size);
  }
  const window = read(Math.max(0, size - WINDOW_SIZE), size);
  const start = findLastLines(window, count);
  if (start !== undefined || window.length === size) return window.subarray(start);
  const content = read(0, size);
  return content.subarray(findLastLines(content, count));
}

async function copyEnd(call: Call, { unit, count }: Extent): Promise<number> {
  // With one more line, the line that joins the two parts is never selected unless it is whole.
  const argv = [TAIL.name, unit === 'bytes' ? '-c' : '-n', String(count + 1)];
  const { prefix, restOutput } = await summarizeStream(call, argv);
  const bytes = Buffer.concat([prefix, restOutput]);
  return writeOutput(call, bytes.subarray(unit === 'bytes' ? -count : findLastLines(bytes, count)));
}
