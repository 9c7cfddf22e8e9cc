import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Context } from './context.ts';
import type { RalMap, Value } from '../values/value.ts';

/** The result of running a module: its last value and all its top-level bindings. */
export interface LoadedModule {
  readonly value: Value;
  readonly bindings: RalMap;
}

/**
 * Compiles the source `bytes` of `path` at run time. `inherited` lists the names in scope from the code that
 * sources it, and `handledNames` those that have a handler there. A compile error is thrown as a `Failure`.
 */
export type Loader = (
  path: string,
  bytes: Uint8Array,
  inherited: readonly string[],
  handledNames: readonly string[],
) => (cx: Context, inherited: RalMap) => MaybePromise<LoadedModule>;
