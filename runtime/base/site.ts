import { stripTextByteOrderMark } from './byte-order-mark.ts';
import { memoizeByKey } from './memoize.ts';

export interface SourceFile {
  /** The path shown in diagnostics. */
  readonly path: string;
  /** Without a byte-order mark, and with LF line endings. */
  readonly text: string;
  /** In a compiled program: its named functions, in ascending order of `start`. */
  readonly functions?: readonly FunctionRange[] | undefined;
}

export type FunctionRange = readonly [name: string, start: number, end: number];

export function createSourceFile(path: string, text: string): SourceFile {
  return { path, text: stripTextByteOrderMark(text).replace(/\r\n?/g, '\n') };
}

/** A range of source text, in UTF-16 offsets. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export function containsSpan(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

/**
 * A source location at which a compiled program can fail. Emitted code passes one as the last argument, `at`.
 */
export interface Site extends Span {
  /** The builtin or command called here, as written. */
  readonly command?: string | undefined;
  /** The name to suggest if `command` is not found. */
  readonly nearName?: string | undefined;
  /** The file that a decoder called here reads, which its failures name. */
  readonly inputName?: string | undefined;
}

/** One-based, with columns counted in characters. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function createSite(
  file: SourceFile,
  start: number,
  end: number,
  command?: string,
  nearName?: string,
): Site {
  return { file, start, end, command, nearName };
}

/** The site of an operation that no ral source requested. */
export const SYNTHETIC_SITE: Site = { file: { path: '', text: '' }, start: 0, end: 0 };

/** Returns the offset at which each line of the file starts. */
export const getLineStarts = /* @__PURE__ */ memoizeByKey(({ text }: SourceFile): readonly number[] => {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
});

/** Returns the zero-based index of the line that contains `offset`. */
export function getLineIndex(file: SourceFile, offset: number): number {
  const starts = getLineStarts(file);
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle]! <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function getPosition(file: SourceFile, offset: number): Position {
  const index = getLineIndex(file, offset);
  const linePrefix = file.text.slice(getLineStarts(file)[index], offset);
  return { line: index + 1, column: [...linePrefix].length + 1 };
}

/** Returns the start of `span` as `path:line:column`. */
export function formatPosition({ file, start }: Span): string {
  const { line, column } = getPosition(file, start);
  return `${file.path}:${line}:${column}`;
}
