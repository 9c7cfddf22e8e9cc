import type { Body } from './calls/callable.ts';
import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Fields, Value } from '../values/value.ts';
import type { Context } from './context.ts';

export type WriteMode = 'write' | 'append' | 'stream';
export type WriteOutcome = 'committed' | 'aborted' | 'failed';

/**
 * Records the events of the active audit. The rest of the runtime depends only on this interface, so a
 * program without `audit` does not bundle the implementation. Paths are absolute.
 */
export interface AuditRecorder {
  /** Runs `call`, including its redirects, in a context whose output is teed, and records the outcome. */
  observeCommand(
    cx: Context,
    origin: 'builtin' | 'external',
    name: string,
    args: readonly Value[],
    call: Body,
    at: Site,
  ): MaybePromise<Value>;
  /** Called when a `<` redirect has opened its file. */
  observeRead(cx: Context, path: string, at: Site): void;
  /** Called before an output redirect opens `path`. Call the result once, when the redirect has ended. */
  observeWrite(cx: Context, path: string, mode: WriteMode, at: Site): (outcome: WriteOutcome) => void;
  /** Records a grant's decision. */
  observeCheck(cx: Context, fields: Fields, at: Site): void;
}
