import { getSourceText } from '../../syntax/diagnostic.ts';
import type { Binder } from '../core.ts';
import type { Inference } from '../infer/inference.ts';

/** Counts the reads of `$STATUS` that a traversal has passed, including those in the functions that it calls. */
export class StatusReadCounter {
  count = 0;
  /** Whether the definition of each function reads `$STATUS`. */
  private readonly readers = new Map<Binder, boolean>();

  constructor(private readonly inference: Inference) {}

  recordRead(): void {
    this.count++;
  }

  recordCall(callee: Binder): void {
    if (!this.inference.readsStatus) return;
    if (!this.readers.has(callee)) {
      const { definition } = callee;
      this.readers.set(
        callee,
        definition !== undefined && /\$\(?STATUS/.test(getSourceText(definition.span)),
      );
    }
    if (this.readers.get(callee)) this.recordRead();
  }
}
