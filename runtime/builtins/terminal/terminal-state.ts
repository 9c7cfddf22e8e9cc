import { processState } from '../../base/process-state.ts';

/** A spinner or a download's progress. */
export interface Status {
  /** Returns the text to show, or undefined if there is none yet. */
  getText(): string | undefined;
  /** Writes to the terminal, and ignores errors. */
  write(text: string): void;
}

/** The use of the terminal, which all the runs of a process share. */
export interface TerminalState {
  /** The active statuses, oldest first. They share one line. */
  readonly statuses: Set<Status>;
  /** The status that drew the line, until the line is erased. */
  drawnBy?: Status | undefined;
  /** Stops redrawing the line. Defined while there are statuses. */
  stopTimer?: (() => void) | undefined;
  /** Whether other output has left the cursor within a line, which the status line must not overwrite. */
  hasPartialLine: boolean;
  /** Whether a prompt is waiting for its answer. */
  isPrompting: boolean;
  /** Resolves when the last prompt in the queue has ended. */
  lastPrompt?: Promise<unknown> | undefined;
}

declare module '../../base/process-state.ts' {
  interface ProcessState {
    /** The status line and the queue of prompts. */
    terminal?: TerminalState;
  }
}

export function getTerminalState(): TerminalState {
  const createState = (): TerminalState => ({
    statuses: new Set(),
    hasPartialLine: false,
    isPrompting: false,
  });
  return (processState.terminal ??= createState());
}

export function eraseStatusLine(): void {
  const state = getTerminalState();
  state.drawnBy?.write('\r\x1b[K');
  state.drawnBy = undefined;
}

/** Replaces the characters that would move the cursor. Escape sequences that only set colors are kept. */
export function replaceControlCharacters(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/(?!\x1b\[[\d;]*m)\p{Cc}/gu, ' ');
}
