/** The formatter's interface to Prettier's document printer. */
import { builders, printer, utils } from 'prettier/doc';

export type Doc = builders.Doc;

export const { group, hardline, ifBreak, indent, line, softline } = builders;
export const { removeLines, willBreak } = utils;

const PRINT_OPTIONS = { printWidth: 110, tabWidth: 2, useTabs: false };

/** Precedes a trailing comment until it is aligned. `SourceFile.text` never contains a carriage return. */
const COMMENT_MARKER = '\r';

/** Merges adjacent strings, since the printer's time is proportional to the number of parts. */
export function concatDocs(parts: readonly Doc[]): Doc {
  const merged: Doc[] = [];
  let text = '';
  for (const part of parts) {
    if (typeof part === 'string') {
      text += part;
    } else {
      if (text !== '') merged.push(text);
      merged.push(part);
      text = '';
    }
  }
  if (merged.length === 0) return text;
  if (text !== '') merged.push(text);
  return merged;
}

/** Prints `text` unchanged: its lines are neither indented nor trimmed. */
export function printVerbatim(text: string): Doc {
  return text.includes('\n') ? builders.join(builders.literalline, text.split('\n')) : text;
}

/** Prints `comment` at the end of the current line. It does not count towards the line's width. */
export function printTrailingComment(comment: string): Doc {
  return builders.lineSuffix(COMMENT_MARKER + comment);
}

/** Renders `documents`, each of which ends in a line break. */
export function renderDocuments(documents: Iterable<Doc>): string {
  const formatted = Array.from(
    documents,
    (doc) => printer.printDocToString(doc, PRINT_OPTIONS).formatted,
  ).join('');
  return formatted.includes(COMMENT_MARKER) ? alignTrailingComments(formatted.split('\n')) : formatted;
}

/** Aligns the trailing comments of consecutive `lines` that have the same indentation. */
function alignTrailingComments(lines: string[]): string {
  const getCodeWidth = (text: string): number => [...text.slice(0, text.indexOf(COMMENT_MARKER))].length;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (!lines[start]!.includes(COMMENT_MARKER)) continue;
    const indentation = lines[start]!.search(/[^ ]/);
    while (lines[end]?.includes(COMMENT_MARKER) && lines[end]!.search(/[^ ]/) === indentation) end++;
    const widths = lines.slice(start, end).map(getCodeWidth);
    const column = widths.reduce((maximum, width) => Math.max(maximum, width)) + 1;
    widths.forEach((width, index) => {
      lines[start + index] = lines[start + index]!.replace(COMMENT_MARKER, ' '.repeat(column - width));
    });
  }
  return lines.join('\n');
}
