import { fs } from '../descriptors.ts';
import { openPidfd, createSystemError, WNOHANG, type Bindings } from './bindings.ts';
import { trackDescriptor } from './descriptors.ts';
import { READABLE, type Watcher } from './watcher.ts';
import type { Termination } from '../backend.ts';
import { waitForTimeout } from '../timers.ts';

const POLL_INTERVAL_MS = 5;
const ANY_CHILD = -1;

/** Collects the exit statuses of children. */
export class Reaper {
  private readonly waitStatus = new Int32Array(1);
  /** The children that are being waited for, each with its termination once `reapAll` has collected it. */
  private readonly terminations = new Map<number, Termination | undefined>();

  constructor(
    private readonly libc: Bindings,
    private readonly watcher: Watcher,
  ) {}

  waitForExit(pid: number): Promise<Termination> {
    const { libc, watcher, terminations } = this;
    terminations.set(pid, undefined);
    return new Promise((resolve, reject) => {
      const collectStatus = (): void => {
        const reapedPid = terminations.get(pid) ? pid : this.reapChild(pid);
        if (reapedPid === 0) return void waitForTimeout(POLL_INTERVAL_MS).then(collectStatus);
        if (reapedPid < 0) reject(createSystemError(libc.koffi.errno()));
        else resolve(terminations.get(pid)!);
        terminations.delete(pid);
      };
      const descriptor = trackDescriptor(libc, openPidfd(libc, pid));
      // With no descriptor available, the child is already running and can only be polled.
      if (descriptor < 0) return collectStatus();
      watcher.watch(descriptor, READABLE, () => {
        watcher.unwatch(descriptor);
        fs.closeSync(descriptor);
        collectStatus();
      });
    });
  }

  /** Reaps every child that has exited, whether or not it is being waited for. */
  reapAll(): void {
    while (this.reapChild(ANY_CHILD) > 0);
  }

  /** Returns the result of a non-blocking `waitpid` for `pid`. */
  private reapChild(pid: number): number {
    const reapedPid = this.libc.waitpid(pid, this.waitStatus, WNOHANG);
    const status = this.waitStatus[0]!;
    if (this.terminations.has(reapedPid))
      this.terminations.set(reapedPid, { code: (status >> 8) & 0xff, signal: status & 0x7f });
    return reapedPid;
  }
}
