import { Exit, Failure } from '../base/failure.ts';
import { fs } from '../os/descriptors.ts';

/** Ends ral code that writes to a pipe whose read end is closed. Like SIGPIPE, it is silent and uncatchable. */
export class BrokenPipe extends Exit {
  constructor() {
    super(141);
  }
}

/** The failure of an external command that SIGPIPE killed. */
export class SigpipeFailure extends Failure {}

/** An empty write to a socket fails if its peer is closed. A pipe has no such test, so it is assumed closed. */
export function mayBeBrokenPipe(descriptor: number): boolean {
  try {
    fs.writeSync(descriptor, '');
    return fs.fstatSync(descriptor).isFIFO();
  } catch {
    return true;
  }
}
