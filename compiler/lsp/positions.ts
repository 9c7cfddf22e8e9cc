/**
 * Converts offsets to and from LSP positions (line, UTF-16 code unit), which are independent of line
 * endings.
 */
import { basename } from 'node:path';
import type { Location, Position, Range } from 'vscode-languageserver';
import { getLineIndex, getLineStarts } from '../../runtime/base/site.ts';
import type { SourceFile, Span } from '../syntax/diagnostic.ts';
import type { Analysis } from './workspace.ts';

export function toOffset(file: SourceFile, { line, character }: Position): number {
  const starts = getLineStarts(file);
  const lineEnd = (starts[line + 1] ?? file.text.length + 1) - 1;
  return Math.min((starts[line] ?? lineEnd) + character, lineEnd);
}

export function toPosition(file: SourceFile, offset: number): Position {
  const line = getLineIndex(file, offset);
  return { line, character: offset - getLineStarts(file)[line]! };
}

export function toRange({ file, start, end }: Span): Range {
  return { start: toPosition(file, start), end: toPosition(file, end) };
}

export function toLocation(analysis: Analysis, span: Span): Location {
  return { uri: analysis.sources.getUri(span.file), range: toRange(span) };
}

/** Formats the start of `span` for a message, as `NAME:LINE`. */
export function formatLocation({ file, start }: Span): string {
  return `${basename(file.path)}:${getLineIndex(file, start) + 1}`;
}
