/** What `head` and `tail` share. */
import { writeChunks, type Call, type Result } from './call.ts';
import { decline } from './decline.ts';
import { withInputs, type Input } from './input.ts';

/** How much of a file is searched for lines, before all of it is. */
export const WINDOW_SIZE = 65_536;
/** The largest count for a stream, whose lines pass through this process. */
export const MAX_STREAM_COUNT = 10_000;

/** The value of `-n` or `-c`. */
export interface Extent {
  readonly unit: 'lines' | 'bytes';
  readonly sign: string;
  readonly count: number;
}

export function parseExtent({ options }: Call): Extent {
  if (options.size > (options.has('-q') ? 2 : 1)) decline();
  const value = options.get('-n') ?? options.get('-c') ?? options.get('-COUNT') ?? '10';
  const match = /^([-+]?)(\d{1,15})$/.exec(value) ?? decline();
  return { unit: options.has('-c') ? 'bytes' : 'lines', sign: match[1]!, count: Number(match[2]) };
}

/** Writes the part of each input that `select` returns, under a header if there are several. */
export function writeExcerpts(
  call: Call,
  select: (input: Input) => Buffer,
  getConsumedCount: (input: Input, excerpt: Buffer) => number,
  onStream: () => Result,
): Result {
  const { options, operands } = call;
  const hasHeaders = operands.length > 1 && !options.has('-q');
  // The header of standard input is translated, and newer versions quote unusual names.
  if (hasHeaders && !operands.every((operand) => /^(?!-$)[\w./-]+$/.test(operand))) decline();
  const writeInputs = (inputs: readonly Input[]): number => {
    const excerpts = inputs.map(select);
    inputs.forEach((input, index) => input.consume?.(getConsumedCount(input, excerpts[index]!)));
    if (!hasHeaders) return writeChunks(call, excerpts);
    const formatHeader = (index: number): Buffer =>
      Buffer.from(`${index > 0 ? '\n' : ''}==> ${operands[index]} <==\n`);
    return writeChunks(
      call,
      excerpts.flatMap((excerpt, index) => [formatHeader(index), excerpt]),
    );
  };
  return withInputs(call, operands, writeInputs, onStream);
}
