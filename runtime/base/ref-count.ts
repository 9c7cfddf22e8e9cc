/** Reference count, initially 1. Calls `close` when it reaches 0. */
export class RefCount {
  private count = 1;

  constructor(private readonly close: () => void) {}

  /** Whether there is a reference besides the initial one. Valid until the initial one is released. */
  get isShared(): boolean {
    return this.count > 1;
  }

  readonly retain = (): (() => void) => {
    this.count++;
    return this.release;
  };

  readonly release = (): void => {
    if (--this.count === 0) this.close();
  };
}
