import { stripTextByteOrderMark } from '../../base/byte-order-mark.ts';
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import { stripLineEnding } from '../../io/capture.ts';
import { readAll } from '../../io/buffer-sink.ts';
import { RedirectedInput } from '../../io/redirected-input.ts';
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectBytes } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { createStream } from '../streams/streams.ts';
import { splitLines } from '../strings/layout.ts';
import { parseCsv } from './csv/parse.ts';
import { readJsonLines } from './json/lines.ts';
import { parseJson } from './json/parse.ts';
import { decodeStrictUtf8, stripByteOrderMark } from './utf8.ts';

/** Fails if standard input is a terminal, since reading it would appear to hang. */
export function requireInput(cx: Context, at: Site): void {
  if (!cx.stdin.isTerminal) return;
  throw createBuiltinFailure(at, 'no input: standard input is a terminal', {
    hint: 'pipe something into it, or redirect it with `< path`; `ask` reads from the terminal',
  });
}

export function fromBytes(cx: Context, at: Site): MaybePromise<Uint8Array> {
  requireInput(cx, at);
  return readAll(cx, at);
}

export function fromString(cx: Context, at: Site): MaybePromise<string> {
  return andThen(fromBytes(cx, at), (bytes) => decodeStrictUtf8(bytes, at));
}

export function fromLine(cx: Context, at: Site): MaybePromise<string> {
  return andThen(fromString(cx, at), stripLineEnding);
}

export function fromLines(cx: Context, at: Site): MaybePromise<Value> {
  return andThen(readLines(cx, at), (lines) => createStream(lines, (line) => line));
}

export function readLines(cx: Context, at: Site): MaybePromise<string[]> {
  return andThen(readDocument(cx, at), splitLines);
}

function readDocument(cx: Context, at: Site): MaybePromise<string> {
  const text = cx.stdin instanceof RedirectedInput ? cx.stdin.takeText() : undefined;
  if (text !== undefined) return stripTextByteOrderMark(text);
  return andThen(fromBytes(cx, at), (bytes) => decodeStrictUtf8(stripByteOrderMark(bytes), at));
}

/** Returns `at` with the name of the file that standard input is redirected from, if there is one. */
export function addInputName({ stdin }: Context, at: Site): Site {
  return stdin instanceof RedirectedInput && stdin.fileName ? { ...at, inputName: stdin.fileName } : at;
}

/** Reads standard input and calls `parse`, with a site whose failures name the input's file. */
export function decodeDocument<T>(
  cx: Context,
  parse: (text: string, at: Site) => T,
  at: Site,
): MaybePromise<T> {
  const site = addInputName(cx, at);
  return andThen(readDocument(cx, site), (text) => parse(text, site));
}

export function fromJson(cx: Context, at: Site): MaybePromise<Value> {
  return decodeDocument(cx, (text, site) => parseJson(text, 1, site), at);
}

export function fromJsonl(cx: Context, at: Site): MaybePromise<Value> {
  requireInput(cx, at);
  return readJsonLines(cx, addInputName(cx, at));
}

export function fromCsv(cx: Context, at: Site): MaybePromise<Value> {
  return decodeDocument(cx, parseCsv, at);
}

export function bytesToString(bytes: Value, at: Site): string {
  return decodeStrictUtf8(expectBytes(bytes, at), at);
}
