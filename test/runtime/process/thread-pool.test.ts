import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ThreadPoolReader } from '../../../runtime/os/thread-pool.ts';
import { createScratchDirectory } from '../../support/processes.ts';

/** Opens a new FIFO for both reading and writing, so that a read never reaches the end of input. */
function openFifo(extraFlags = 0): number {
  const path = join(createScratchDirectory(), 'fifo');
  execFileSync('mkfifo', [path]);
  const descriptor = fs.openSync(path, fs.constants.O_RDWR | extraFlags);
  onTestFinished(() => fs.closeSync(descriptor));
  return descriptor;
}

describe('a thread-pool reader', () => {
  test('reads nothing more from a descriptor after it has released it', async () => {
    const descriptor = openFifo(fs.constants.O_NONBLOCK);
    await new Promise<void>((release) => {
      const reader = new ThreadPoolReader(descriptor, release);
      void reader.read();
      reader.close();
    });
    const nextReader = new ThreadPoolReader(descriptor);
    const nextRead = nextReader.read();
    fs.writeSync(descriptor, 'data');
    expect(String(await nextRead)).toBe('data');
  });

  test('leaves a pending read for the next reader', async () => {
    const descriptor = openFifo();
    const reader = new ThreadPoolReader(descriptor);
    const abandonedRead = reader.read();
    reader.close();
    expect(await abandonedRead).toBeUndefined();
    fs.writeSync(descriptor, 'data');
    expect(String(await new ThreadPoolReader(descriptor).read())).toBe('data');
  });

  test('does not return a chunk that a concurrent reader also returns', async () => {
    const descriptor = openFifo();
    const reads = [new ThreadPoolReader(descriptor).read(), new ThreadPoolReader(descriptor).read()];
    fs.writeSync(descriptor, 'first');
    await Promise.race(reads);
    fs.writeSync(descriptor, 'second');
    expect((await Promise.all(reads)).map(String).sort()).toEqual(['first', 'second']);
  });
});
