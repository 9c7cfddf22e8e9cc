import { fs } from '../descriptors.ts';
import { checkResult, O_CLOEXEC, type Bindings, type Poll } from './bindings.ts';
import { trackDescriptor } from './descriptors.ts';
import { waitBeforeRetry } from '../polling.ts';
import { isWorkerThread } from '../thread.ts';
import { waitForImmediate } from '../timers.ts';

export const READABLE = 0x01;
export const WRITABLE = 0x04;
const EPOLL_CTL_ADD = 1;
const EPOLL_CTL_DEL = 2;
const EPOLLHUP = 0x10;
const MAX_EVENTS = 64;

type Listener = (isHangup: boolean) => void;

/**
 * Reports when descriptors are ready. They share one epoll instance, and the event loop watches only that: a
 * libuv handle per descriptor would cost more than the rest of a spawn.
 */
export class Watcher {
  /**
   * The number of 32-bit words in a `struct epoll_event`, which is packed only on x64. `data` is the last
   * two.
   */
  private readonly wordsPerEvent = process.arch === 'x64' ? 3 : 4;
  private readonly request = new Int32Array(this.wordsPerEvent);
  private readonly events = new Int32Array(MAX_EVENTS * this.wordsPerEvent);
  private readonly listeners = new Map<number, Listener>();
  private readonly epoll: number;
  /** Absent in a worker thread, where koffi aborts the process if the thread is terminated during its callback. */
  private readonly poll: Poll | undefined;
  private isDispatchScheduled = false;
  private isClosed = false;
  /** Identifies the current polling loop, so that an earlier one ends. */
  private pollingGeneration = 0;

  constructor(private readonly libc: Bindings) {
    this.epoll = checkResult(libc, trackDescriptor(libc, libc.epoll_create1(O_CLOEXEC)));
    if (isWorkerThread()) return;
    // Promise reactions do not run after a call from koffi, as they do after an immediate.
    this.poll = libc.koffi.node.poll(this.epoll, { readable: true }, () => {
      if (this.isDispatchScheduled) return;
      this.isDispatchScheduled = true;
      void waitForImmediate().then(() => {
        this.isDispatchScheduled = false;
        this.dispatchEvents();
      });
    });
  }

  /** Calls `listener` in each iteration of the event loop in which `descriptor` is ready for `event`. */
  watch(descriptor: number, event: typeof READABLE | typeof WRITABLE, listener: Listener): void {
    const { libc, request } = this;
    request[0] = event;
    request[this.wordsPerEvent - 2] = descriptor;
    checkResult(libc, libc.epoll_ctl(this.epoll, EPOLL_CTL_ADD, descriptor, request));
    this.listeners.set(descriptor, listener);
    if (!this.poll) void this.pollWithTimers();
  }

  /** Call this before closing `descriptor`: a child that has not yet called `exec` may have a duplicate. */
  unwatch(descriptor: number): void {
    if (this.listeners.delete(descriptor)) this.libc.epoll_ctl(this.epoll, EPOLL_CTL_DEL, descriptor, null);
  }

  close(): void {
    this.isClosed = true;
    this.listeners.clear();
    this.poll?.close();
    fs.closeSync(this.epoll);
  }

  private async pollWithTimers(): Promise<void> {
    const generation = ++this.pollingGeneration;
    for (let retryCount = 0; this.listeners.size > 0;) {
      await waitBeforeRetry(retryCount);
      if (generation !== this.pollingGeneration) return;
      retryCount = this.dispatchEvents() > 0 ? 0 : retryCount + 1;
    }
  }

  /** Calls the listeners of the descriptors that are ready, and returns their number. */
  private dispatchEvents(): number {
    if (this.isClosed) return 0;
    const { events, wordsPerEvent } = this;
    const count = this.libc.epoll_wait(this.epoll, events, MAX_EVENTS, 0);
    for (let start = 0; start < count * wordsPerEvent; start += wordsPerEvent) {
      this.listeners.get(events[start + wordsPerEvent - 2]!)?.((events[start]! & EPOLLHUP) !== 0);
    }
    return count;
  }
}
