import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription, fs, isTerminal } from '../os/descriptors.ts';
import type { Context } from '../core/context.ts';
import { readDescriptor } from './input.ts';
import type { Sink, Source } from '../core/streams.ts';

/** Creates a source on a file, terminal or pipe that the program inherited or opened. */
export function createDescriptorSource(descriptor: number): Source {
  return {
    get isTerminal() {
      return isTerminal(descriptor);
    },
    isUsed: false,
    read(cx, at) {
      this.isUsed = true;
      return readDescriptor(cx, descriptor, at);
    },
    getChildDescriptor() {
      this.isUsed = true;
      return descriptor;
    },
  };
}

export const STANDARD_INPUT = /* @__PURE__ */ createDescriptorSource(0);

function openNullDevice({ run }: Context, at: Site): number {
  try {
    return (run.nullDevice ??= fs.openSync('/dev/null', 'r+'));
  } catch (error) {
    throw new Failure(`cannot open /dev/null: ${getErrorDescription(error)}`, at);
  }
}

export const EMPTY_SOURCE: Source = {
  isTerminal: false,
  read: () => undefined,
  getChildDescriptor: openNullDevice,
};

export const DISCARD_SINK: Sink = { write: () => undefined, getChildDescriptor: openNullDevice };
