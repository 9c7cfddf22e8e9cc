import type { ReadStream } from 'node:tty';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { registerSensitiveValue } from '../../core/secrets.ts';
import { createCancellationFailure } from '../../core/task.ts';
import { runGuarded } from '../../features/guard.ts';
import { fs, tryNonBlocking, writeAll } from '../../os/descriptors.ts';
import { trySystemCall } from '../../os/errors.ts';
import { preventStderrInitialization } from '../../os/pipe-socket.ts';
import { waitForImmediate, waitForTimeout } from '../../os/timers.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { getMockString, hasMock } from '../mocks.ts';
import {
  createEncodingFailure,
  createEndOfInputFailure,
  openTerminal,
  withTerminal,
} from './prompt-session.ts';

const POLL_INTERVAL_MS = 15;
/** The maximum time for a signal that this process sends to itself to cancel the run. */
const SIGNAL_DELIVERY_TIMEOUT_MS = 500;
/** In raw mode the terminal passes Ctrl-C and Ctrl-\ as bytes, and sends no signal. */
const SIGNAL_BY_BYTE: Partial<Record<number, NodeJS.Signals>> = { 0x03: 'SIGINT', 0x1c: 'SIGQUIT' };

/** A line, or the signal that the user requested instead. */
type Entry = { readonly line: string } | { readonly signal: NodeJS.Signals };

export async function askPassword(cx: Context, prompt: Value, at: Site): Promise<string> {
  const text = expectString(prompt, at);
  const password = await (hasMock(cx, at)
    ? getMockString(cx, [text], at)
    : withTerminal(cx, (terminal) => readPassword(cx, terminal, text, at), at));
  registerSensitiveValue(cx.run, password);
  return password;
}

async function readPassword(cx: Context, terminal: number, prompt: string, at: Site): Promise<string> {
  let entry!: Entry;
  let restoreMode: (() => void) | undefined;
  const readEntry = async (): Promise<null> => {
    restoreMode = enterRawMode(at);
    writeAll(terminal, prompt);
    entry = await readHiddenLine(cx, at);
    return null;
  };
  const endPrompt = (): null => {
    restoreMode?.();
    trySystemCall(() => writeAll(terminal, '\n'));
    return null;
  };
  await runGuarded(cx, readEntry, endPrompt, at);
  if ('line' in entry) {
    if (entry.line.includes('\ufffd')) throw createEncodingFailure(at);
    return entry.line;
  }
  // A process that reads the terminal is in its foreground group, to which the terminal would send the signal.
  process.kill(0, entry.signal);
  await cx.task.wait(waitForTimeout(SIGNAL_DELIVERY_TIMEOUT_MS), at);
  throw createCancellationFailure('interrupted', at);
}

/** Turns off the terminal's echo and line editing. Call the result to restore them. */
function enterRawMode(at: Site): () => void {
  const descriptor = openTerminal(fs.constants.O_RDWR, at);
  const stream = preventStderrInitialization<ReadStream>(
    new (process.getBuiltinModule('node:tty').ReadStream)(descriptor),
  );
  // Where libuv can reopen a terminal, the stream owns only the new descriptor.
  if ((stream._handle as { fd?: number }).fd !== descriptor) fs.closeSync(descriptor);
  stream.setRawMode(true);
  // A terminal that has hung up has no mode to restore.
  stream.on('error', () => undefined);
  // A shell turns echo on while this process is stopped.
  const reenterRawMode = (): void => void stream.setRawMode(false).setRawMode(true);
  process.on('SIGCONT', reenterRawMode);
  return () => {
    process.off('SIGCONT', reenterRawMode);
    stream.setRawMode(false).destroy();
  };
}

/** Passes the keys to readline's line editor one byte at a time, so that the input after the line stays unread. */
async function readHiddenLine(cx: Context, at: Site): Promise<Entry> {
  const descriptor = openTerminal(fs.constants.O_RDONLY | fs.constants.O_NONBLOCK, at);
  const input = new (process.getBuiltinModule('node:stream').PassThrough)();
  const editor = process
    .getBuiltinModule('node:readline/promises')
    .createInterface({ input, terminal: true, historySize: 0 });
  let line: string | undefined;
  let isClosed = false;
  editor
    .on('line', (text) => (line = text))
    .on('close', () => (isClosed = true))
    // Without a listener, readline would stop this process with the terminal in raw mode.
    .on('SIGTSTP', () => undefined);
  try {
    while (line === undefined) {
      const byte = isClosed ? undefined : await readByte(cx, descriptor, at);
      if (byte === undefined) throw createEndOfInputFailure(at);
      const signal = SIGNAL_BY_BYTE[byte];
      if (signal) return { signal };
      input.write(Buffer.of(byte));
      await waitForImmediate();
    }
    return { line };
  } finally {
    editor.close();
    fs.closeSync(descriptor);
  }
}

/** Returns undefined if the terminal has hung up. */
async function readByte(cx: Context, descriptor: number, at: Site): Promise<number | undefined> {
  const buffer = new Uint8Array(1);
  for (;;) {
    const byteCount = trySystemCall(() => tryNonBlocking(() => fs.readSync(descriptor, buffer)) ?? -1);
    if (byteCount !== -1) return byteCount ? buffer[0] : undefined;
    await cx.task.wait(waitForTimeout(POLL_INTERVAL_MS), at);
  }
}
