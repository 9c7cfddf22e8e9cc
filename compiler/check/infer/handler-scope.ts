import type { Span } from '../../syntax/diagnostic.ts';
import type { Thunk } from '../types/type.ts';

export interface Handler {
  readonly scheme: Thunk;
  readonly span: Span;
  /** For an alias: the handler that `unalias` restores. */
  readonly alias?: { readonly shadowed: Handler | undefined };
}

/** The handlers in static scope, with an undo log so that each scope can revert its own changes. */
export class HandlerScope {
  private readonly byName = new Map<string, Handler | undefined>();
  private readonly undoLog: [name: string, handler: Handler | undefined][] = [];

  get(name: string): Handler | undefined {
    return this.byName.get(name);
  }

  set(name: string, handler: Handler | undefined): void {
    this.undoLog.push([name, this.get(name)]);
    this.byName.set(name, handler);
  }

  /** Returns the current length of the undo log, to pass to `restore`. */
  mark(): number {
    return this.undoLog.length;
  }

  restore(mark: number): void {
    while (this.undoLog.length > mark) this.byName.set(...this.undoLog.pop()!);
  }
}
