import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Context } from './context.ts';
import type { Value } from '../values/value.ts';

/** Runs instead of the command `name`. `args` are already formatted as strings. */
export interface Handler {
  (cx: Context, name: string, args: readonly string[], at: Site): MaybePromise<Value>;
  /** Defined for a host's handler, whose result is otherwise output. Returns that result without validating it. */
  readonly callForResult?: Handler;
  /** Defined for a host's handler. Throws if a real command would refuse `args`. */
  readonly checkArguments?: (name: string, args: readonly Value[], at: Site) => unknown;
}

/** The handlers of one `within`, or one alias. Frames are immutable, so a snapshot is a reference. */
export interface HandlerFrame {
  readonly handlersByName: ReadonlyMap<string, Handler>;
  readonly catchAll?: Handler | undefined;
  readonly isAlias?: boolean;
  readonly outer: HandlerFrame | undefined;
}
