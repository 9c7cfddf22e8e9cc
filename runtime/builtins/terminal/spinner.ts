import { isSuccessfulExit } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Body } from '../../core/calls/callable.ts';
import type { Context } from '../../core/context.ts';
import { maskSecrets } from '../../core/secrets.ts';
import { runGuarded } from '../../features/guard.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { expectBlockBody } from '../expect-block.ts';
import { canShowStatus, runWithStatus } from './status-line.ts';
import { eraseStatusLine } from './terminal-state.ts';

export function withSpinner(cx: Context, label: Value, block: Value, at: Site): Promise<Value> {
  const text = maskSecrets(expectString(label, at), cx.run);
  const body = expectBlockBody(block, at);
  const writeLine = (suffix: string): null => {
    eraseStatusLine();
    cx.stderr.write(cx, `${text}${suffix}\n`, at);
    return null;
  };
  let hasFailed = false;
  const runBody: Body = async () => {
    const isAnimated = canShowStatus(cx);
    if (!isAnimated) writeLine('...');
    try {
      return await (isAnimated ? runWithStatus(cx, () => text, body, at) : body(cx));
    } catch (thrown) {
      hasFailed = !isSuccessfulExit(thrown);
      throw thrown;
    }
  };
  // The last line is a cleanup, so that `exec` writes it before its command starts.
  return runGuarded(cx, runBody, () => writeLine(hasFailed ? ': failed' : ': done'), at);
}
