import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import { captureOutput } from '../../io/capture.ts';
import { runWithRedirects, type Redirect } from '../../process/redirects/redirect.ts';
import { createFileInput } from '../../process/redirects/constructors.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { dispatchUtility } from '../../features/handlers/dispatch.ts';
import { expectString } from '../../values/expect.ts';
import { findListItem } from '../../values/list.ts';
import type { Int, Value } from '../../values/value.ts';
import { readLines } from '../codecs/decoders.ts';
import { toInt } from '../numbers/conversions.ts';
import { words } from '../strings/words.ts';
import { getWcUtility } from '../utilities/wc.ts';

/** Runs `wc -l` as a command, so handlers and grants apply. */
export function lineCount(cx: Context, path: Value, at: Site): MaybePromise<Int> {
  const input = createInputRedirects(path, at);
  const output = captureOutput(
    cx,
    (inner) => dispatchUtility(inner, getWcUtility(), ['-l'], input, { ...at, command: 'wc' }),
    at,
  );
  return andThen(output, (text) => toInt(findListItem(words(text, at), 0) ?? '', at));
}

export function fromLinesList(cx: Context, path: Value, at: Site): MaybePromise<Value> {
  return runWithRedirects(cx, createInputRedirects(path, at), (inner) => readLines(inner, at), at);
}

/** Returns the redirect `< path`. */
function createInputRedirects(path: Value, at: Site): Redirect[] {
  return [createFileInput(0, expectString(path, at), at)];
}
