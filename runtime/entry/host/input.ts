import { createSuppliedInput, type SuppliedInput } from '../../io/supplied-input.ts';
import type { CallOptions } from './api.ts';
import { isBytes, getThrownMessage, createMismatchError } from './inspect.ts';

/** Creates the input source for the `stdin` option. */
export function createHostSource(input: NonNullable<CallOptions['stdin']>): SuppliedInput {
  return createSuppliedInput(
    typeof input === 'string' || isBytes(input) ? copyChunk(input) : validateChunks(input),
  );
}

/**
 * Validates each chunk. Wraps any thrown value in an `Error`, so that truncated input is never mistaken for
 * complete.
 */
async function* validateChunks(chunks: AsyncIterable<unknown>): AsyncGenerator<string | Uint8Array> {
  try {
    for await (const chunk of chunks) yield copyChunk(chunk);
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new Error(getThrownMessage(thrown), { cause: thrown });
  }
}

/** Bytes are copied, because the caller may reuse the buffer before a command has read it. */
function copyChunk(chunk: unknown): string | Uint8Array {
  if (typeof chunk === 'string') return chunk;
  if (isBytes(chunk)) return new Uint8Array(chunk);
  throw createMismatchError('a chunk of the option stdin', 'a string or a Uint8Array', chunk);
}
