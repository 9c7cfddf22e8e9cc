import type { Site } from '../../base/site.ts';
import { expectInt, expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { WORD } from './whitespace.ts';

/** Splits `text` at each LF or CRLF. A trailing line terminator adds no empty line. */
export function splitLines(text: string): string[] {
  const textLines = text.split(text.includes('\r') ? /\r?\n/ : '\n');
  if (textLines.at(-1) === '') textLines.pop();
  return textLines;
}

export function lines(text: Value, at: Site): string[] {
  const textLines = splitLines(expectString(text, at));
  while (textLines.at(-1) === '') textLines.pop();
  return textLines[0] === '' ? textLines.slice(textLines.findIndex((line) => line !== '')) : textLines;
}

export function indent(width: Value, text: Value, at: Site): string {
  const prefix = ' '.repeat(Math.max(Number(expectInt(width, at)), 0));
  return lines(text, at)
    .map((line) => line && prefix + line)
    .join('\n');
}

export function dedent(text: Value, at: Site): string {
  const textLines = expectString(text, at).split('\n');
  const indents = textLines.map((line) => line.search(WORD));
  const firstIndex = indents.findIndex((width) => width >= 0);
  const lastIndex = indents.findLastIndex((width) => width >= 0);
  if (firstIndex < 0) return '';
  const commonIndent =
    firstIndex === lastIndex
      ? 0
      : indents.reduce((minimum, width) => (width < 0 ? minimum : Math.min(minimum, width)), Infinity);
  const dedented = textLines
    .map((line, index) => (indents[index]! < 0 ? line : line.slice(commonIndent)))
    .slice(firstIndex, lastIndex + 1)
    .join('\n');
  return lastIndex < textLines.length - 1 && dedented.endsWith('\r') ? dedented.slice(0, -1) : dedented;
}
