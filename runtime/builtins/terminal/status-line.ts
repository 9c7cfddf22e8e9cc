import type { Site } from '../../base/site.ts';
import type { Body } from '../../core/calls/callable.ts';
import type { Context } from '../../core/context.ts';
import { getRawVariable } from '../../core/environment.ts';
import type { Sink } from '../../core/streams.ts';
import { runGuarded } from '../../features/guard.ts';
import { DescriptorSink } from '../../io/descriptor-sink.ts';
import { isTerminal } from '../../os/descriptors.ts';
import { getMonotonicTime, startUnrefTimer } from '../../os/timers.ts';
import type { Value } from '../../values/value.ts';
import {
  eraseStatusLine,
  getTerminalState,
  replaceControlCharacters,
  type Status,
} from './terminal-state.ts';

const FRAME_INTERVAL_MS = 100;
const FRAMES = '|/-\\';

/** Writes to the terminal after erasing the status line. It has no descriptor, so a child's output is relayed. */
class StatusAwareSink implements Sink {
  constructor(readonly terminal: Sink) {}

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    if (data.length === 0) return;
    eraseStatusLine();
    const last = data.at(-1);
    getTerminalState().hasPartialLine = last !== '\n' && last !== 0x0a;
    this.terminal.write(cx, data, at);
  }
}

/** Whether `sink` is the process's standard output or error, and that is a terminal. */
export function isTerminalSink({ run }: Context, sink: Sink): boolean {
  if (sink instanceof StatusAwareSink) return true;
  const { stdout, stderr } = run.rootContext;
  return (
    sink instanceof DescriptorSink && (sink === stdout ? isTerminal(1) : sink === stderr && isTerminal(2))
  );
}

/** Returns `cx` with the terminal's own sinks, for a command that runs after the status line has been removed. */
export function bypassStatusLine(cx: Context): Context {
  return mapSinks(cx, getUnderlyingSink);
}

function getUnderlyingSink(sink: Sink): Sink {
  return sink instanceof StatusAwareSink ? sink.terminal : sink;
}

export function canShowStatus(cx: Context): boolean {
  return isTerminalSink(cx, cx.stderr) && getRawVariable(cx, 'TERM') !== 'dumb';
}

/**
 * Runs `body` while the last line of the terminal shows a spinner and the result of `getText`. Requires
 * `canShowStatus`. It hides no cursor and sets no lasting mode, so not even SIGKILL leaves one to restore.
 */
export function runWithStatus(cx: Context, getText: Status['getText'], body: Body, at: Site): Promise<Value> {
  const terminal = getUnderlyingSink(cx.stderr);
  const write = (text: string): void => {
    try {
      terminal.write(cx, text, at);
    } catch {
      // The terminal has hung up, which the next write of the script reports.
    }
  };
  const status = { getText, write };
  const showStatus: Body = (cx) => {
    addStatus(status);
    return body(redirectTerminalOutput(cx));
  };
  return runGuarded(cx, showStatus, () => removeStatus(status), at);
}

function redirectTerminalOutput(cx: Context): Context {
  const wrapSink = (sink: Sink): Sink =>
    sink instanceof DescriptorSink && isTerminalSink(cx, sink) ? new StatusAwareSink(sink) : sink;
  return mapSinks(cx, wrapSink);
}

function mapSinks(cx: Context, convert: (sink: Sink) => Sink): Context {
  const stdout = convert(cx.stdout);
  const uncapturedStdout = cx.uncapturedStdout === cx.stdout ? stdout : convert(cx.uncapturedStdout);
  return cx.with({ stdout, uncapturedStdout, stderr: convert(cx.stderr) });
}

function addStatus(status: Status): void {
  const state = getTerminalState();
  state.statuses.add(status);
  if (state.stopTimer) return;
  const drawNextFrame = (): void => {
    drawStatusLine();
    state.stopTimer = startUnrefTimer(drawNextFrame, FRAME_INTERVAL_MS);
  };
  drawNextFrame();
}

function removeStatus(status: Status): null {
  const state = getTerminalState();
  eraseStatusLine();
  state.statuses.delete(status);
  if (state.statuses.size > 0) return null;
  state.stopTimer?.();
  state.stopTimer = undefined;
  state.hasPartialLine = false;
  return null;
}

function drawStatusLine(): void {
  const state = getTerminalState();
  const statuses = [...state.statuses];
  const texts = statuses.flatMap((status) => status.getText() ?? []);
  if (texts.length === 0 || state.hasPartialLine || state.isPrompting) return;
  const frame = FRAMES[Math.floor(getMonotonicTime() / FRAME_INTERVAL_MS) % FRAMES.length];
  state.drawnBy = statuses[0];
  // Line wrapping is off while the text is written, so a long line is clipped and can still be erased.
  state.drawnBy!.write(`\r\x1b[K\x1b[?7l${frame} ${replaceControlCharacters(texts.join(', '))}\x1b[?7h\r`);
}
