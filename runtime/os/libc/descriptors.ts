/** Descriptors that the C library opens, which a terminated worker thread would leak: Node closes only its own. */
import { fs } from '../descriptors.ts';
import { O_CLOEXEC, type Bindings } from './bindings.ts';
import { isWorkerThread } from '../thread.ts';

/** Returns a descriptor that replaces `descriptor`, or -1 if none is available. Close it with `fs.closeSync`. */
export function trackDescriptor(libc: Bindings, descriptor: number): number {
  if (descriptor < 0 || !isWorkerThread()) return descriptor;
  try {
    const tracked = fs.openSync('/dev/null', 'r');
    libc.dup3(descriptor, tracked, O_CLOEXEC);
    return tracked;
  } catch {
    return -1;
  } finally {
    libc.close(descriptor);
  }
}
