import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { hasMock, runMock } from '../mocks.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

export function warn(cx: Context, text: Value, at: Site): MaybePromise<Value> {
  const line = expectString(text, at);
  if (hasMock(cx, at)) return runMock(cx, [line], at);
  cx.stderr.write(cx, `${line}\n`, at);
  return null;
}
