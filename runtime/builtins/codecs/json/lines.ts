import { toBuffer } from '../../../base/bytes.ts';
import { andThen, type MaybePromise } from '../../../base/maybe-promise.ts';
import type { Site } from '../../../base/site.ts';
import type { Context } from '../../../core/context.ts';
import { readChunks } from '../../../io/buffer-sink.ts';
import type { Value } from '../../../values/value.ts';
import { createBatchedStream, type Batch } from '../../streams/streams.ts';
import { LineAssembler } from '../line-assembler.ts';
import { Spool } from '../spool.ts';
import { createEncodingFailure, findInvalidLine, isUtf8 } from '../utf8.ts';
import { parseJson } from './parse.ts';

/** Reads all of standard input, since the stream may outlive it, and parses a line when it is reached. */
export function readJsonLines(cx: Context, at: Site): MaybePromise<Value> {
  const assembler = new LineAssembler(cx, at);
  const spool = new Spool(at);
  const receiveChunk = (chunk: Uint8Array | undefined): void => {
    for (const lines of assembler.addChunk(chunk)) {
      if (!isUtf8(lines))
        throw createEncodingFailure(countLines(spool) + findInvalidLine(lines).lineNumber, lines, at);
      spool.appendChunk(lines);
    }
  };
  return andThen(readChunks(cx, receiveChunk, at), () => {
    receiveChunk(undefined);
    return createBatchedStream(readBatch(spool, 0, 1, at));
  });
}

/** Whether `line` has more than JSON's whitespace. */
export function hasJsonText(line: string): boolean {
  return line[0] === '{' || /[^ \t\r]/.test(line);
}

/** Returns the chunk's lines, and then the text after its last line feed. */
function splitChunk(spool: Spool, chunkIndex: number): string[] {
  return toBuffer(spool.readChunk(chunkIndex)).toString().split('\n');
}

function countLines(spool: Spool): number {
  let lineCount = 0;
  for (let index = 0; index < spool.chunkCount; index++) lineCount += splitChunk(spool, index).length - 1;
  return lineCount;
}

function readBatch(spool: Spool, chunkIndex: number, firstLine: number, at: Site): Batch | undefined {
  if (chunkIndex >= spool.chunkCount) return undefined;
  const lines = splitChunk(spool, chunkIndex);
  const indexes: number[] = [];
  lines.forEach((line, index) => hasJsonText(line) && indexes.push(index));
  return {
    length: indexes.length,
    getItem: (index) => parseJson(lines[indexes[index]!]!, firstLine + indexes[index]!, at),
    getNext: () => readBatch(spool, chunkIndex + 1, firstLine + lines.length - 1, at),
  };
}
