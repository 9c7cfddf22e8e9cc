import type { MaybePromise } from '../../base/maybe-promise.ts';
import { fs, reopenDescriptor } from '../descriptors.ts';
import { readSoftLimit } from '../procfs.ts';
import { canStartNode } from './node-helper.ts';
import { createSocketPairs } from './pipe-substitutes.ts';
import { createReadEnds } from './procfs-pipes.ts';
import type { PipeEnds } from '../backend.ts';

const INITIAL_BATCH_SIZE = 4;
const MAX_BATCH_SIZE = 64;

export function canPoolPipes(): boolean {
  return process.platform === 'linux' || canStartNode();
}

/**
 * Node cannot create a pipe: its `'pipe'` is one end of a socket pair, on which Linux's `/dev/stdin` and SIGPIPE
 * behave differently. A helper process therefore creates pipes in batches that grow with demand.
 */
export class PipePool {
  /** On Linux the write end is opened when the pipe is acquired, which halves the descriptors in use. */
  private readonly pipes: { readonly read: number; readonly write?: number }[] = [];
  private batchSize = INITIAL_BATCH_SIZE;
  private pendingRefill: Promise<void> | undefined = undefined;

  acquirePipe(): MaybePromise<PipeEnds> {
    const pipe = this.pipes.at(-1);
    if (!pipe) return (this.pendingRefill ??= this.refillPool()).then(() => this.acquirePipe());
    const { read, write = reopenDescriptor(read, fs.constants.O_WRONLY) } = pipe;
    this.pipes.pop();
    return { read, write };
  }

  async close(): Promise<void> {
    await this.pendingRefill?.catch(() => undefined);
    for (const descriptor of this.pipes.splice(0).flatMap(Object.values)) fs.closeSync(descriptor);
  }

  private async refillPool(): Promise<void> {
    try {
      this.pipes.push(...(await createPipes(this.batchSize)));
      this.batchSize = Math.min(this.batchSize * 2, MAX_BATCH_SIZE, readSoftLimit('open files') >> 4 || 1);
    } finally {
      this.pendingRefill = undefined;
    }
  }
}

async function createPipes(count: number): Promise<PipePool['pipes']> {
  if (process.platform !== 'linux') return createSocketPairs(count);
  return (await createReadEnds(count)).map((read) => ({ read }));
}
