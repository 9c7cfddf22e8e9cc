import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../context.ts';
import { getKind, type Value } from '../../values/value.ts';
import { Callable, type Code } from './callable.ts';
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import { testPattern } from './patterns.ts';

/** Returns the code that applies `value` to `argumentCount` arguments, or forces it if that is 0. */
export function getCallee(value: Value, argumentCount: number, at: Site): Code {
  return value instanceof Callable && value.arity === argumentCount
    ? value.code
    : createCurriedCode(value, at);
}

function createCurriedCode(value: Value, at: Site): Code {
  return (cx, ...args) => applyCurried(cx, value, args, at);
}

function applyCurried(cx: Context, value: Value, args: Value[], at: Site): MaybePromise<Value> {
  if (!(value instanceof Callable)) {
    const kind = getKind(value);
    throw new Failure(
      args.length > 0 ? `expected a function to call, got ${kind}` : `expected a block to run, got ${kind}`,
      at,
    );
  }
  const { arity } = value;
  if (args.length < arity) return args.length === 0 ? value : applyPartially(value, args, at);
  const extraArgs = args.slice(arity);
  return andThen(value.code(cx, ...args.slice(0, arity)), (result) =>
    getCallee(result, extraArgs.length, at)(cx, ...extraArgs),
  );
}

function applyPartially(callable: Callable, boundArgs: Value[], at: Site): Callable {
  const { patterns } = callable.signature;
  if (patterns) boundArgs.forEach((value, index) => testPattern(patterns[index]!, value, at));
  return callable.bindArguments(boundArgs);
}
