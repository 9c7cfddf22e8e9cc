import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { stripLineEnding } from '../../io/capture.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { readRawLine, withTerminal } from '../terminal/prompt-session.ts';

export async function ask(cx: Context, prompt: Value, at: Site): Promise<string> {
  const text = expectString(prompt, at);
  return stripLineEnding(await withTerminal(cx, (terminal) => readRawLine(cx, terminal, text, at), at));
}
