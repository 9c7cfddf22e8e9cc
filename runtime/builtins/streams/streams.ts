import { getCallee } from '../../core/calls/apply.ts';
import { BLOCK_SIGNATURE, createBlock, Callable } from '../../core/calls/callable.ts';
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectInt } from '../../values/expect.ts';
import { checkListLength } from '../../values/list.ts';
import { isMap, lookupKey } from '../../values/map.ts';
import { formatKindAndText } from '../../values/format.ts';
import { Variant, type Value } from '../../values/value.ts';
import { runLoop, type Step } from '../../core/calls/iterate.ts';

/** The payload of `` `more ``. */
interface Cell {
  readonly head: Value;
  readonly tail: Value;
}

/** Consecutive items of a stream, with random access. */
export interface Batch {
  readonly length: number;
  readonly getItem: (index: number) => Value;
  readonly getNext?: () => Batch | undefined;
}

/** The tail of a stream of batches, which a traversal reads without allocating cells. */
class IndexedTail extends Callable {
  constructor(
    readonly batch: Batch,
    readonly start: number,
  ) {
    super(() => createBatchedStream(batch, start), BLOCK_SIGNATURE);
  }
}

/** Returns a stream of `items`. `convert` runs on an item each time a traversal reaches it. */
export function createStream<T>(items: readonly T[], convert: (item: T) => Value): Variant {
  return createBatchedStream({ length: items.length, getItem: (index) => convert(items[index]!) });
}

/** Returns the stream that begins at the item `start` of `batch`. */
export function createBatchedStream(batch: Batch | undefined, start = 0): Variant {
  for (; batch && start >= batch.length; start = 0) batch = batch.getNext?.();
  return batch ? createMore(batch.getItem(start), new IndexedTail(batch, start + 1)) : createDone();
}

function createMore(head: Value, tail: Value): Variant {
  return new Variant('more', { head, tail });
}

function createDone(): Variant {
  return new Variant('done');
}

/** Returns undefined at the end of the stream. */
function getCell(stream: Value, at: Site): Cell | undefined {
  if (stream instanceof Variant) {
    const { tag, payload = null } = stream;
    if (tag === 'done') return undefined;
    if (tag === 'more' && isMap(payload)) {
      const head = lookupKey(payload, 'head');
      const tail = lookupKey(payload, 'tail');
      if (head !== undefined && tail !== undefined) return { head, tail };
    }
  }
  throw createBuiltinFailure(at, `expected a stream, got ${formatKindAndText(stream)}`);
}

function forceTail(cx: Context, { tail }: Cell, at: Site): MaybePromise<Value> {
  return getCallee(tail, 0, at)(cx);
}

export function streamNil(_at: Site): Variant {
  return createDone();
}

export function streamCons(_cx: Context, head: Value, tail: Value, _at: Site): Variant {
  return createMore(head, tail);
}

export function streamMap(cx: Context, f: Value, stream: Value, at: Site): MaybePromise<Value> {
  const cell = getCell(stream, at);
  cx.task.status = 0;
  if (!cell) return stream;
  const tail = createBlock((tailContext) =>
    andThen(forceTail(tailContext, cell, at), (rest) => streamMap(tailContext, f, rest, at)),
  );
  return andThen(getCallee(f, 1, at)(cx, cell.head), (head) => createMore(head, tail));
}

export function streamTake(_cx: Context, count: Value, stream: Value, at: Site): Variant {
  const takeCount = Math.min(Number(expectInt(count, at)), Number.MAX_SAFE_INTEGER);
  const cell = takeCount > 0 && getCell(stream, at);
  if (!cell) return createDone();
  const tail = createBlock((tailContext) =>
    andThen(forceTail(tailContext, cell, at), (rest) => streamTake(tailContext, takeCount - 1, rest, at)),
  );
  return createMore(cell.head, tail);
}

export function streamDrop(cx: Context, count: Value, stream: Value, at: Site): MaybePromise<Value> {
  const dropCount = Number(expectInt(count, at));
  let cell = dropCount > 0 ? getCell(stream, at) : undefined;
  const step: Step = () => forceTail(cx, cell!, at);
  const shouldContinue = (rest: Value): boolean => (cell = getCell((stream = rest), at)) !== undefined;
  return runLoop(cx, cell ? dropCount : 0, step, shouldContinue, () => stream, at);
}

export function streamFold(
  cx: Context,
  f: Value,
  initial: Value,
  stream: Value,
  at: Site,
): MaybePromise<Value> {
  const callback = getCallee(f, 2, at);
  return foldStream(cx, stream, initial, (accumulator, item) => callback(cx, accumulator, item), at);
}

export function streamEach(cx: Context, f: Value, stream: Value, at: Site): MaybePromise<Value> {
  const callback = getCallee(f, 1, at);
  const completion = foldStream(cx, stream, null, (_, item) => callback(cx, item), at);
  return andThen(completion, () => null);
}

export function streamToList(cx: Context, stream: Value, at: Site): MaybePromise<Value> {
  const items: Value[] = [];
  const appendItem = (_: Value, item: Value): Value => {
    checkListLength(items.push(item), at);
    return items;
  };
  return foldStream(cx, stream, items, appendItem, at);
}

/** Folds a stream in constant stack, combining each item before it computes the next. */
function foldStream(
  cx: Context,
  stream: Value,
  accumulator: Value,
  combine: (accumulator: Value, item: Value) => MaybePromise<Value>,
  at: Site,
): MaybePromise<Value> {
  let cell = getCell(stream, at);
  const combineThenForce: Step = () =>
    andThen(combine(accumulator, cell!.head), (result) => {
      accumulator = result;
      return forceTail(cx, cell!, at);
    });
  const mustForce = (): boolean => cell !== undefined && !(cell.tail instanceof IndexedTail);
  const shouldContinue = (rest: Value): boolean => {
    cell = getCell(rest, at);
    return mustForce();
  };
  const foldIndexedTail = (): MaybePromise<Value> => {
    if (!cell) return accumulator;
    let item = cell.head;
    let { batch, start: index } = cell.tail as IndexedTail;
    const advance = (result: Value): boolean => {
      accumulator = result;
      for (; index >= batch.length; index = 0) {
        const next = batch.getNext?.();
        if (!next) return false;
        batch = next;
      }
      item = batch.getItem(index++);
      return true;
    };
    return runLoop(
      cx,
      Infinity,
      () => combine(accumulator, item),
      advance,
      () => accumulator,
      at,
    );
  };
  return runLoop(cx, mustForce() ? Infinity : 0, combineThenForce, shouldContinue, foldIndexedTail, at);
}
