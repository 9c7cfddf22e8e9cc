import { memoize } from '../base/memoize.ts';
import { fs } from './descriptors.ts';

/** On Linux, reading /proc is much faster than loading `node:worker_threads`. */
export const isWorkerThread = /* @__PURE__ */ memoize(() =>
  process.platform === 'linux' && fs.existsSync('/proc/thread-self')
    ? !fs.readlinkSync('/proc/thread-self').endsWith(`/${process.pid}`)
    : !process.getBuiltinModule('node:worker_threads').isMainThread,
);
