import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { writeAll } from '../../os/descriptors.ts';
import { expectListItems, expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { getMockBool, getMockString, hasMock } from '../mocks.ts';
import { readAnswer, withTerminal } from './prompt-session.ts';
import { replaceControlCharacters } from './terminal-state.ts';

export async function askConfirmation(cx: Context, prompt: Value, at: Site): Promise<boolean> {
  const text = expectString(prompt, at);
  if (hasMock(cx, at)) return getMockBool(cx, [text], at);
  const askUntilValid = async (terminal: number): Promise<boolean> => {
    for (;;) {
      const answer = await readAnswer(cx, terminal, `${text.trimEnd()} [y/N] `, at);
      if (/^(y|yes|n|no|)$/i.test(answer)) return /^y/i.test(answer);
      writeAll(terminal, 'Enter y or n.\n');
    }
  };
  return withTerminal(cx, askUntilValid, at);
}

export async function askChoice(cx: Context, prompt: Value, list: Value, at: Site): Promise<string> {
  const text = expectString(prompt, at);
  const items = expectListItems(list, at).map((item) => expectString(item, at));
  if (items.length === 0) throw createBuiltinFailure(at, 'the list of items is empty');
  if (!hasMock(cx, at)) return withTerminal(cx, (terminal) => readChoice(cx, terminal, text, items, at), at);
  const answer = await getMockString(cx, [text, ...items], at);
  if (items.includes(answer)) return answer;
  throw createBuiltinFailure(
    at,
    `its handler returned ${JSON.stringify(answer)}, which is not one of the items`,
  );
}

async function readChoice(
  cx: Context,
  terminal: number,
  prompt: string,
  items: readonly string[],
  at: Site,
): Promise<string> {
  // If an item is itself a number, an answer such as `2` must not select the second item.
  const hasNumericItem = items.some((item) => /^\s*\d+\s*$/.test(item));
  const keys = items.map((_, index) => `${hasNumericItem ? '#' : ''}${index + 1}`);
  const width = keys.at(-1)!.length + 2;
  const lines = items.map(
    (item, index) => `${keys[index]!.padStart(width)}) ${replaceControlCharacters(item)}\n`,
  );
  writeAll(terminal, `${prompt.trimEnd()}\n${lines.join('')}`);
  for (;;) {
    const answer = await readAnswer(cx, terminal, `Enter ${keys[0]}-${keys.at(-1)} or an item: `, at);
    const item = items[keys.indexOf(answer)] ?? items.find((item) => item.trim() === answer);
    if (answer !== '' && item !== undefined) return item;
  }
}
