import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { BrokenPipe } from '../../io/broken-pipe.ts';
import { createTerminationFailure, KILLED_BY_SIGPIPE } from '../../process/command-failures.ts';
import type { Utility } from '../../process/external.ts';
import { invalidateSystemPrograms } from '../../process/system-programs.ts';
import type { Value } from '../../values/value.ts';
import { formatArguments, parseArguments } from './arguments.ts';
import { MAX_BYTE_COUNT, type Call, type Result } from './call.ts';
import type { UtilityDeclaration } from './catalog.ts';
import { decline, isDeclined } from './decline.ts';

const MAX_ARGUMENT_COUNT = 256;
/** In UTF-16 units. Within this total, the kernel would accept the arguments. */
const MAX_ARGUMENTS_LENGTH = 32_768;

/**
 * Returns the getter that compiled code calls for the utility. After `implementation` has suspended, it can
 * decline only through `tryInProcess`.
 */
export function defineUtility(
  declaration: UtilityDeclaration,
  implementation: (call: Call) => Result,
): () => Utility {
  const { name } = declaration;
  const run: Utility['run'] = (cx, argv, spawn, at) => {
    cx.task.throwIfCancelled(at);
    let call: Call | undefined;
    let result: Result;
    try {
      checkArguments(argv);
      const { options, operands } = parseArguments(declaration, argv);
      call = { cx, at, spawn, options, operands, remainingByteCount: MAX_BYTE_COUNT };
      result = implementation(call);
    } catch (thrown) {
      if (!isDeclined(thrown)) throw translateBrokenPipe(thrown, argv, at);
    }
    if (result === 0) return reportSuccess(cx, at);
    const finish = (outcome: Awaited<Result>): MaybePromise<Value> => {
      if (outcome === 0) return reportSuccess(cx, at);
      if (typeof outcome === 'number')
        throw createTerminationFailure(name, argv, { code: outcome, signal: 0 }, at);
      const rest = outcome && [name, ...formatArguments(declaration, { ...call!, operands: outcome })];
      return spawn(cx, rest ?? argv).finally(() => invalidateSystemPrograms(cx.run));
    };
    if (!(result instanceof Promise)) return finish(result);
    return result.then(finish, (thrown) => {
      throw translateBrokenPipe(thrown, argv, at);
    });
  };
  const utility = { name, run };
  return () => utility;
}

function reportSuccess({ task }: Context, at: Site): MaybePromise<null> {
  task.status = 0;
  return task.waitForDrain(at)?.then(() => null) ?? null;
}

/** A write to a closed pipe would have killed the system's program. */
function translateBrokenPipe(thrown: unknown, argv: readonly string[], at: Site): unknown {
  return thrown instanceof BrokenPipe
    ? createTerminationFailure(argv[0]!, argv, KILLED_BY_SIGPIPE, at)
    : thrown;
}

function checkArguments(argv: readonly string[]): void {
  let totalLength = 0;
  for (const argument of argv) totalLength += argument.isWellFormed() ? argument.length : Infinity;
  if (argv.length > MAX_ARGUMENT_COUNT || totalLength > MAX_ARGUMENTS_LENGTH) decline();
}
