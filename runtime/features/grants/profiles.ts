import type { Body } from '../../core/calls/callable.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import { Exit, Failure, toOutcome } from '../../base/failure.ts';
import type { Fields, Value } from '../../values/value.ts';
import { createBlockContext, type Context } from '../../core/context.ts';
import { OptionReader } from '../options.ts';
import { narrowPermissions } from './grant.ts';

/** A compiled ral file whose final value is a capability map. */
export interface Profile {
  readonly path: string;
  readonly entry: (cx: Context, inherited: Fields) => MaybePromise<{ readonly value: Value }>;
}

const CONFIGURATION_ERROR_STATUS = 2;

/** Wraps `body` to run under the intersection of `profiles`. It does not start if any profile is invalid. */
export function withProfiles(profiles: readonly Profile[], body: Body): Body {
  return async (cx) => {
    let { permissions } = cx;
    for (const { path, entry } of profiles) {
      try {
        const { value } = await entry(createBlockContext(cx), {});
        permissions = narrowPermissions(cx, permissions, new OptionReader(value, 'capabilities', undefined));
      } catch (thrown) {
        cx.task.throwIfCancelled(undefined);
        throw createProfileError(path, toOutcome(thrown));
      }
    }
    cx.task.status = 0;
    return body(cx.with({ permissions }));
  };
}

function createProfileError(path: string, outcome: Failure | Exit): Failure {
  const { message, at, hint } =
    outcome instanceof Exit ? new Failure('it exited without returning a map', undefined) : outcome;
  return new Failure(`profile ${path}: ${message}`, at, { status: CONFIGURATION_ERROR_STATUS, hint });
}
