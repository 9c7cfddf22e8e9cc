import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

/** Returns unpredictable bytes. Loading `node:crypto` takes longer than a spawn, so it is only the fallback. */
export function getRandomBytes(byteCount: number): Buffer {
  const bytes = Buffer.allocUnsafe(byteCount);
  const isFilled = trySystemCall(() => readRandomDevice(bytes)) === byteCount;
  return isFilled ? bytes : process.getBuiltinModule('node:crypto').randomBytes(byteCount);
}

function readRandomDevice(bytes: Buffer): number {
  const descriptor = fs.openSync('/dev/urandom', 'r');
  try {
    return fs.readSync(descriptor, bytes);
  } finally {
    fs.closeSync(descriptor);
  }
}
