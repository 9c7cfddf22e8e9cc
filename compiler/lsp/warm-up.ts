import { analyzeWithEdit, type Analysis } from './workspace.ts';

/** The total length of source text after which V8 has optimized most of the checker. */
const WARM_UP_LENGTH = 1_000_000;

/** A shorter file is checked quickly even by unoptimized code. */
const MIN_FILE_LENGTH = 10_000;

/**
 * Repeats the check of a large file while the server is idle. The first checks in a process take several times as
 * long as later ones, which would delay the diagnostics of the first keystrokes.
 */
export class CheckerWarmUp {
  #remainingLength = WARM_UP_LENGTH;
  #sample: Analysis | undefined;

  recordCheck(analysis: Analysis): void {
    const { length } = analysis.file.text;
    this.#remainingLength -= length;
    if (length >= MIN_FILE_LENGTH) this.#sample = analysis;
    if (this.#remainingLength < length) this.#sample = undefined;
  }

  /** Returns false if there is nothing left to do. */
  repeatCheck(): boolean {
    if (this.#sample) this.recordCheck(analyzeWithEdit(this.#sample, 0, 0, ''));
    return this.#sample !== undefined;
  }
}
