import type { Context } from '../../core/context.ts';
import type { Handler, HandlerFrame } from '../../core/handler-frame.ts';

/** Returns a copy of `cx` with a new innermost handler frame. */
export function withHandlers(cx: Context, named: ReadonlyMap<string, Handler>, catchAll?: Handler): Context {
  return cx.with({
    shell: { ...cx.shell, handlers: { handlersByName: named, catchAll, outer: cx.shell.handlers } },
  });
}

export function findFrame(
  frames: HandlerFrame | undefined,
  matches: (frame: HandlerFrame) => boolean,
): HandlerFrame | undefined {
  let frame = frames;
  while (frame && !matches(frame)) frame = frame.outer;
  return frame;
}

/** Returns the innermost frame that has an alias or a named handler for `name`. */
export function findNamedFrame(cx: Context, name: string): HandlerFrame | undefined {
  return findFrame(cx.shell.handlers, ({ handlersByName }) => handlersByName.has(name));
}

/** Returns the frames of the chain `frames`, innermost first. */
export function listHandlerFrames(frames: HandlerFrame | undefined): HandlerFrame[] {
  const list: HandlerFrame[] = [];
  for (let frame = frames; frame; frame = frame.outer) list.push(frame);
  return list;
}

function linkFrames(list: readonly HandlerFrame[]): HandlerFrame | undefined {
  return list.reduceRight<HandlerFrame | undefined>(
    (outer, frame) => (frame.outer === outer ? frame : { ...frame, outer }),
    undefined,
  );
}

export function withoutFrame(
  frames: HandlerFrame | undefined,
  removed: HandlerFrame,
): HandlerFrame | undefined {
  return frames === removed
    ? removed.outer
    : linkFrames(listHandlerFrames(frames).filter((frame) => frame !== removed));
}

/** Reinserts `frame` just inside its original outer frames, in a chain where aliases have been added or removed. */
export function withFrameRestored(
  frames: HandlerFrame | undefined,
  frame: HandlerFrame,
): HandlerFrame | undefined {
  // A relinked frame is a copy, so frames are identified by their `handlersByName`.
  const outerFrameKeys = new Set(listHandlerFrames(frame.outer).map(({ handlersByName }) => handlersByName));
  const list = listHandlerFrames(frames);
  const isOuterFrame = ({ handlersByName }: HandlerFrame): boolean => outerFrameKeys.has(handlersByName);
  return linkFrames([...list.filter((other) => !isOuterFrame(other)), frame, ...list.filter(isOuterFrame)]);
}
