/** Runs in constant stack the tail calls that the compiler could not convert to loops. */
import { addFrame, addFrameOnRejection } from '../../base/call-stack.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../context.ts';
import type { Value } from '../../values/value.ts';
import { getCallee } from './apply.ts';
import { Callable, bindSignature, bindCode, type Code, type Signature } from './callable.ts';
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';

/** Code that may return its tail call for the caller to make. */
type Step = (cx: Context, ...args: Value[]) => MaybePromise<Value | TailCall>;

/** The sites of a trampoline's earlier calls, latest first. It retains none of their arguments. */
interface CallHistory {
  readonly at: Site;
  readonly previous: CallHistory | undefined;
  readonly length: number;
}

/** A call stack shows this many of the first calls that a trampoline made, and the last. */
const MAX_HISTORY_LENGTH = 8;

export class TailCall {
  history: CallHistory | undefined = undefined;

  constructor(
    readonly step: Step,
    readonly cx: Context,
    readonly args: Value[],
    readonly at?: Site | undefined,
  ) {}

  /** Records that the trampoline makes this call after `previous`. */
  follow(previous: TailCall | undefined): this {
    if (!previous) return this;
    const { at, history } = previous;
    const length = (history?.length ?? 0) + 1;
    this.history =
      at && at !== this.at && length <= MAX_HISTORY_LENGTH ? { at, previous: history, length } : history;
    return this;
  }

  run(): MaybePromise<Value | TailCall> {
    return invokeCode(this.step, this.cx, this.args);
  }
}

/** Spreading `args` costs more than most bodies do, so the common arities are special-cased. */
function invokeCode<Result>(
  code: (cx: Context, ...args: Value[]) => Result,
  cx: Context,
  args: readonly Value[],
): Result {
  switch (args.length) {
    case 1:
      return code(cx, args[0]!);
    case 2:
      return code(cx, args[0]!, args[1]!);
    case 3:
      return code(cx, args[0]!, args[1]!, args[2]!);
    default:
      return code(cx, ...args);
  }
}

/** A callable with a `step` that only trampolines use. Other callers use `code`, which runs a trampoline. */
export class TrampolinedCallable extends Callable {
  constructor(
    readonly step: Step,
    signature: Signature,
  ) {
    super(wrapInTrampoline(step), signature);
  }

  override bindArguments(boundArgs: readonly Value[]): Callable {
    return new TrampolinedCallable(
      bindCode(this.step, this.arity, boundArgs),
      bindSignature(this.signature, boundArgs),
    );
  }
}

/** Calls `value` at once if it returns no `TailCall`, since a trampoline would use as much stack to call it. */
export function makeTailCall(
  value: Value,
  cx: Context,
  args: Value[],
  at: Site,
): MaybePromise<Value | TailCall> {
  if (value?.constructor !== Callable || (value as Callable).arity !== args.length)
    return new TailCall(getStep(value, args.length, at), cx, args, at);
  try {
    return addFrameOnRejection(invokeCode((value as Callable).code, cx, args), at);
  } catch (thrown) {
    throw addFrame(thrown, at);
  }
}

function getStep(value: Value, argumentCount: number, at: Site): Step {
  if (value instanceof TrampolinedCallable && value.arity === argumentCount) return value.step;
  return value instanceof Callable && value.arity < argumentCount
    ? createOverApplicationStep(value, at)
    : getCallee(value, argumentCount, at);
}

/** When a call has more than `arity` arguments, the tail call is the application of its result to the rest. */
function createOverApplicationStep({ code, arity }: Callable, at: Site): Step {
  return (cx, ...args) =>
    andThen(code(cx, ...args.slice(0, arity)), (result) => makeTailCall(result, cx, args.slice(arity), at));
}

export function wrapInTrampoline(step: Step): Code {
  return (cx, ...args) => runTrampoline(step(cx, ...args));
}

export function runTrampoline(first: MaybePromise<Value | TailCall>): MaybePromise<Value> {
  let outcome = first;
  let call: TailCall | undefined;
  try {
    while (outcome instanceof TailCall) outcome = (call = outcome.follow(call)).run();
  } catch (thrown) {
    throw addTailFrames(thrown, call);
  }
  return outcome instanceof Promise ? runTrampolineAsync(outcome, call) : outcome;
}

async function runTrampolineAsync(
  first: Promise<Value | TailCall>,
  call: TailCall | undefined,
): Promise<Value> {
  try {
    let outcome = await first;
    while (outcome instanceof TailCall) outcome = await (call = outcome.follow(call)).run();
    return outcome;
  } catch (thrown) {
    throw addTailFrames(thrown, call);
  }
}

function addTailFrames(thrown: unknown, latest: TailCall | undefined): unknown {
  let result = latest?.at ? addFrame(thrown, latest.at) : thrown;
  for (let entry = latest?.history; entry; entry = entry.previous) result = addFrame(result, entry.at);
  return result;
}
