import { readAll } from '../../../io/buffer-sink.ts';
import { createSuppliedInput } from '../../../io/supplied-input.ts';
import { Task } from '../../../core/task.ts';
import type { Site } from '../../../base/site.ts';
import { CHUNK_SIZE, fs } from '../../../os/descriptors.ts';
import { getFileOffset, skipBytes } from '../../../os/file-offset.ts';
import type { Context } from '../../../core/context.ts';

/**
 * Calls `run` with the file `descriptor` relayed through a pipe as standard input. The file offset advances only
 * by the bytes that the child consumed, so the next reader gets the rest.
 */
export async function withPipedInput<T>(
  cx: Context,
  descriptor: number,
  run: (cx: Context) => Promise<T>,
  at: Site,
): Promise<T> {
  const start = getFileOffset(descriptor);
  let suppliedByteCount = 0;
  let isRunning = true;
  async function* readChunks(): AsyncGenerator<Uint8Array> {
    while (isRunning) {
      const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
      const length = fs.readSync(descriptor, chunk, { position: start + suppliedByteCount });
      if (length === 0) return;
      suppliedByteCount += length;
      yield chunk.subarray(0, length);
    }
  }
  const stdin = createSuppliedInput(readChunks());
  try {
    return await run(cx.with({ stdin }));
  } finally {
    isRunning = false;
    try {
      // Uses a new task, because the child's task may have been cancelled.
      const unread = await readAll(cx.with({ stdin, task: new Task() }), at);
      skipBytes(descriptor, suppliedByteCount - unread.length);
    } finally {
      stdin.close();
    }
  }
}
