import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { toByteArray, CHUNK_SIZE } from '../../os/descriptors.ts';
import type { Context } from '../../core/context.ts';
import { expectListItems, expectInt, createKindFailure } from '../../values/expect.ts';
import { isList } from '../../values/list.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { formatCsv } from './csv/format.ts';
import { encodeJson, JsonWriter } from './json/writer.ts';
import { writeOutput } from './output.ts';

export function toBytes(cx: Context, value: Value, at: Site): null {
  if (value instanceof Uint8Array) return writeOutput(cx, value, at);
  if (!isList(value)) throw createKindFailure('Bytes or a list of Ints', value, at);
  const items = expectListItems(value, at);
  const bytes = new Uint8Array(items.length);
  items.forEach((item, index) => {
    const byte = expectInt(item, at);
    if (byte < 0 || byte > 0xff)
      throw createBuiltinFailure(at, `expected integers from 0 to 255, got ${byte} at index ${index}`);
    bytes[index] = Number(byte);
  });
  return writeOutput(cx, bytes, at);
}

export function writeString(cx: Context, value: Value, at: Site): null {
  return writeOutput(cx, value instanceof Uint8Array ? value : formatValue(value), at);
}

export function toLine(cx: Context, value: Value, at: Site): null {
  return writeOutput(cx, formatLine(value), at);
}

export function toLines(cx: Context, items: Value, at: Site): null {
  const values = expectListItems(items, at);
  if (values.some((value) => value instanceof Uint8Array))
    return writeOutput(cx, Buffer.concat(values.map((value) => toByteArray(formatLine(value)))), at);
  return values.length === 0 ? null : writeOutput(cx, `${values.map(formatValue).join('\n')}\n`, at);
}

/** Bytes are not decoded, so invalid UTF-8 is preserved. */
function formatLine(value: Value): string | Uint8Array {
  return value instanceof Uint8Array ? Buffer.concat([value, toByteArray('\n')]) : `${formatValue(value)}\n`;
}

export function toJson(cx: Context, value: Value, at: Site): null {
  return writeOutput(cx, encodeJson(value, at), at);
}

export function toJsonl(cx: Context, items: Value, at: Site): null {
  const writer = new JsonWriter(at);
  try {
    for (const item of expectListItems(items, at)) {
      writer.addValue(item, '\n');
      if (writer.bufferedByteCount >= CHUNK_SIZE) writeOutput(cx, writer.takeBytes(), at);
    }
  } finally {
    writeOutput(cx, writer.takeBytes(), at);
  }
  return null;
}

export function toCsv(cx: Context, rows: Value, at: Site): null {
  return writeOutput(cx, formatCsv(rows, at), at);
}
