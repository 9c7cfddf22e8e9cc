import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getRawVariable } from '../../core/environment.ts';
import type { InProcessRunner } from '../../process/spawn-argv.ts';
import { writeOutput as writeStandardOutput } from '../codecs/output.ts';
import type { ParsedArguments } from './arguments.ts';
import { decline, tryInProcess } from './decline.ts';

/** The most that one call reads, writes or frees without yielding. It takes about as long as a spawn. */
export const MAX_BYTE_COUNT = 1_048_576;

/** One call of a utility. */
export interface Call extends ParsedArguments {
  readonly cx: Context;
  readonly at: Site;
  /** Runs the system's program with `argv`. */
  readonly spawn: Parameters<InProcessRunner>[2];
  /** The part of `MAX_BYTE_COUNT` that is not yet reserved. */
  remainingByteCount: number;
}

/** An exit status, the operands with which the system's program must continue, or undefined if it declined. */
export type Result = MaybePromise<number | readonly string[] | undefined>;

/** Declines if `byteCount` more bytes would make the call too large. */
export function reserveBytes(call: Call, byteCount: number): void {
  call.remainingByteCount -= byteCount;
  if (call.remainingByteCount < 0) decline();
}

export function writeOutput({ cx, at }: Call, data: string | Uint8Array): 0 {
  writeStandardOutput(cx, data, at);
  return 0;
}

export function writeChunks(call: Call, chunks: readonly Buffer[]): 0 {
  return writeOutput(call, chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks));
}

/**
 * Calls `action` on each of the first `count` operands. Like GNU's programs it treats them independently, so
 * if `action` declines one, the system's program can continue from that operand.
 */
export function forEachOperand(
  { operands }: Call,
  action: (operand: string) => void,
  count = operands.length,
): Result {
  if (count < 1) decline();
  for (let index = 0; index < count; index++) {
    if (!tryInProcess(() => (action(operands[index]!), true)))
      return index === 0 ? decline() : operands.slice(index);
  }
  return 0;
}

/** Declines unless `category` of the locale has the conventions of the C locale. */
export function requireDefaultLocale({ cx }: Call, category: 'LC_MESSAGES' | 'LC_NUMERIC'): void {
  const locale = getRawVariable(cx, 'LC_ALL') || getRawVariable(cx, category) || getRawVariable(cx, 'LANG');
  if (locale && !/^(?:C|POSIX|en_US)(?:\.|$)/.test(locale)) decline();
  if (category === 'LC_MESSAGES' && getRawVariable(cx, 'LANGUAGE')) decline();
}
