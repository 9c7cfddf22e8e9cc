import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { flushOutput } from '../../io/descriptor-sink.ts';
import { readDescriptor } from '../../io/input.ts';
import { fs, getErrorDescription, writeAll } from '../../os/descriptors.ts';
import { tryDecodeUtf8 } from '../../values/utf8.ts';
import { eraseStatusLine, getTerminalState } from './terminal-state.ts';

/**
 * Calls `interact` with a descriptor of the controlling terminal, after the prompts that started earlier have
 * ended. The status line is hidden meanwhile.
 */
export async function withTerminal<T>(
  cx: Context,
  interact: (terminal: number) => Promise<T>,
  at: Site,
): Promise<T> {
  const terminal = openTerminal(fs.constants.O_RDWR, at);
  const state = getTerminalState();
  const previousPrompt = state.lastPrompt;
  let endPrompt!: () => void;
  // A prompt that is cancelled in the queue must not let the next one overtake `previousPrompt`.
  state.lastPrompt = new Promise((resolve) => (endPrompt = () => resolve(previousPrompt)));
  try {
    if (previousPrompt) await cx.task.wait(previousPrompt, at);
    state.isPrompting = true;
    eraseStatusLine();
    flushOutput();
    return await interact(terminal).finally(() => (state.isPrompting = state.hasPartialLine = false));
  } finally {
    fs.closeSync(terminal);
    endPrompt();
  }
}

export function openTerminal(flags: number, at: Site): number {
  try {
    return fs.openSync('/dev/tty', flags);
  } catch (error) {
    throw createBuiltinFailure(
      at,
      `there is no terminal to prompt on (/dev/tty: ${getErrorDescription(error)})`,
    );
  }
}

/**
 * Shows `prompt` and returns the next line with its line ending, which is absent at the end of input. Each read
 * of a terminal returns at most one line, so later lines stay unread.
 */
export async function readRawLine(cx: Context, terminal: number, prompt: string, at: Site): Promise<string> {
  writeAll(terminal, prompt);
  const chunks: Uint8Array[] = [];
  while (chunks.at(-1)?.at(-1) !== 0x0a) {
    const chunk = await readDescriptor(cx, terminal, at);
    if (!chunk) break;
    chunks.push(chunk);
  }
  if (chunks.length === 0) throw createEndOfInputFailure(at);
  const line = tryDecodeUtf8(Buffer.concat(chunks));
  if (line !== undefined) return line;
  throw createEncodingFailure(at);
}

/** Returns a line that the user ended with Enter, without the whitespace around it. */
export async function readAnswer(cx: Context, terminal: number, prompt: string, at: Site): Promise<string> {
  const line = await readRawLine(cx, terminal, prompt, at);
  if (!line.endsWith('\n')) throw createEndOfInputFailure(at);
  return line.trim();
}

export function createEndOfInputFailure(at: Site): Failure {
  return createBuiltinFailure(at, 'the terminal reached end of input before a line was entered');
}

export function createEncodingFailure(at: Site): Failure {
  return createBuiltinFailure(at, 'the entered line contains invalid UTF-8', {
    hint: "set the terminal's encoding to UTF-8",
  });
}
