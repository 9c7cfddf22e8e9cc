/** Lets tasks wait for the next `notify`. It creates a promise only if one of them waits. */
export class ConditionVariable {
  /** Defined from `wait` until `notify`. It never rejects. */
  promise: Promise<void> | undefined = undefined;
  #resolve: (() => void) | undefined = undefined;

  wait(): Promise<void> {
    return (this.promise ??= new Promise((resolve) => (this.#resolve = resolve)));
  }

  notify(): void {
    this.#resolve?.();
    this.promise = undefined;
  }
}
