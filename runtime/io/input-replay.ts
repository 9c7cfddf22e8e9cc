import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription, fs, reopenDescriptor } from '../os/descriptors.ts';
import { getFileOffset, skipBytes } from '../os/file-offset.ts';
import type { Context } from '../core/context.ts';
import { InputSpool } from './input-spool.ts';
import { readDescriptor } from './input.ts';
import { RedirectedInput, type InputMark, type ReplayableSource } from './redirected-input.ts';

/** Marks the current position of standard input. Returns undefined for inherited input or a device. */
export function markInput({ stdin }: Context): InputMark | undefined {
  if (!(stdin instanceof RedirectedInput)) return undefined;
  return (stdin.replayable ??= createReplayableSource(stdin))?.mark();
}

function createReplayableSource({ source, descriptor }: RedirectedInput): ReplayableSource | undefined {
  if (descriptor === undefined) return new InputSpool(source);
  const stats = fs.fstatSync(descriptor);
  if (stats.isCharacterDevice()) return undefined;
  if (!stats.isFIFO() && process.platform === 'linux') return new SeekableFile(descriptor);
  // The spool reads ahead of a child, possibly after it has exited, and must not block the process.
  return new InputSpool({
    getChildDescriptor: () => descriptor,
    read: (cx, at) => readDescriptor(cx, descriptor, at, false),
  });
}

/** A file that is rewound by reopening it, which also works if it has been renamed or deleted. */
class SeekableFile implements ReplayableSource {
  private descriptor: number;

  constructor(private readonly originalDescriptor: number) {
    this.descriptor = originalDescriptor;
  }

  read(cx: Context, at: Site): MaybePromise<Uint8Array | undefined> {
    return readDescriptor(cx, this.descriptor, at);
  }

  getChildDescriptor(): number {
    return this.descriptor;
  }

  mark(): InputMark {
    const offset = getFileOffset(this.descriptor);
    return { rewind: () => this.seek(offset), release: () => undefined };
  }

  close(): undefined {
    if (this.descriptor !== this.originalDescriptor) fs.closeSync(this.descriptor);
  }

  private seek(offset: number): string | undefined {
    try {
      if (getFileOffset(this.descriptor) === offset) return undefined;
      const reopened = reopenDescriptor(this.originalDescriptor, fs.constants.O_RDONLY);
      this.close();
      this.descriptor = reopened;
      skipBytes(reopened, offset);
      return undefined;
    } catch (error) {
      return `its input cannot be rewound: ${getErrorDescription(error)}`;
    }
  }
}
