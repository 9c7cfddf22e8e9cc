import type { IncomingMessage } from 'node:http';
import type { Readable, Transform } from 'node:stream';
import { stripTextByteOrderMark } from '../../base/byte-order-mark.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { Sink } from '../../core/streams.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import { CHUNK_SIZE } from '../../os/descriptors.ts';
import { createMap } from '../../values/map.ts';
import { tryDecodeUtf8 } from '../../values/utf8.ts';
import type { RalMap } from '../../values/value.ts';
import type { HttpRequest } from './request.ts';
import { isSuccess } from './status.ts';

const MAX_CODING_COUNT = 4;

/** Node decodes a header as Latin-1, but a server that sends more than ASCII usually means UTF-8. */
export function decodeHeaderValue(value: string): string {
  return /[\x80-\xff]/.test(value) ? (tryDecodeUtf8(Buffer.from(value, 'latin1')) ?? value) : value;
}

/** Joins the values of a repeated header with commas. A cookie can contain a comma, so each gets a line. */
export function getHeaders({ headersDistinct }: IncomingMessage): RalMap {
  return createMap(
    Object.entries(headersDistinct).map(([name, values = []]) => [
      name,
      decodeHeaderValue(values.join(name === 'set-cookie' ? '\n' : ', ')),
    ]),
  );
}

/** Writes the decompressed body to `sink` as it arrives. While `sink` is full, the connection is not read. */
export async function copyBody(
  cx: Context,
  response: IncomingMessage,
  request: HttpRequest,
  sink: Sink,
  at: Site,
): Promise<null> {
  for await (const chunk of decompressBody(response, request)) {
    cx.task.throwIfCancelled(at);
    sink.write(cx, chunk as Uint8Array, at);
    await cx.task.waitForDrain(at);
  }
  return null;
}

/** Reads the body as text, in the `charset` of its content type or else in UTF-8. */
export async function readText(
  cx: Context,
  response: IncomingMessage,
  request: HttpRequest,
  at: Site,
): Promise<string> {
  const buffer = new BufferSink();
  await copyBody(cx, response, request, buffer, at);
  const bytes = buffer.getBytes();
  const charset = /;\s*charset="?([\w-]+)/i.exec(response.headers['content-type'] ?? '')?.[1];
  // The shared UTF-8 decoder saves creating one for each response.
  const text = /^(utf-?8)?$/i.test(charset ?? '') ? tryDecodeUtf8(bytes) : undefined;
  if (text !== undefined) return stripTextByteOrderMark(text);
  // The status of an error response matters more than an invalid byte in its body.
  const decoder = createTextDecoder(charset, isSuccess(response.statusCode!));
  try {
    return decoder.decode(bytes);
  } catch {
    const encoding = decoder.encoding.toUpperCase();
    throw new Error(`the body is not valid ${encoding}; to save it to a file, add the field 'output'`);
  }
}

function createTextDecoder(charset: string | undefined, fatal: boolean): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charset, { fatal });
  } catch {
    return new TextDecoder('utf-8', { fatal });
  }
}

function decompressBody(response: IncomingMessage, request: HttpRequest): Readable {
  const codings = response.headers['content-encoding']?.toLowerCase().match(/[^\s,]+/g);
  if (!codings || isBodyEmpty(response, request) || isCompressedFile(response, request)) return response;
  if (codings.length > MAX_CODING_COUNT) throw new Error(`the body has ${codings.length} content codings`);
  const decompressors = codings.reverse().flatMap((coding) => createDecompressor(coding) ?? []);
  if (decompressors.length === 0) return response;
  // An error destroys the last stream, and so reaches its reader.
  process.getBuiltinModule('node:stream').pipeline([response, ...decompressors], () => undefined);
  return decompressors.at(-1)!;
}

function isBodyEmpty({ statusCode, headers }: IncomingMessage, { method }: HttpRequest): boolean {
  return method === 'HEAD' || statusCode === 204 || statusCode === 304 || headers['content-length'] === '0';
}

/** Some servers label a `.gz` file with `Content-Encoding: gzip`. Decompressing it would change its checksum. */
function isCompressedFile(response: IncomingMessage, { url, headers }: HttpRequest): boolean {
  return (
    headers.get('accept-encoding') === 'identity' &&
    (/\.(t?gz|br)$/i.test(url.pathname) || /gzip/i.test(response.headers['content-type'] ?? ''))
  );
}

/** Returns undefined for any other `coding`: servers also send `identity`, `none` and names of charsets. */
function createDecompressor(coding: string): Transform | undefined {
  const zlib = process.getBuiltinModule('node:zlib');
  const options = { chunkSize: CHUNK_SIZE };
  if (coding === 'br') return zlib.createBrotliDecompress(options);
  if (coding === 'zstd' || coding === 'compress') throw new Error(`cannot decompress the coding ${coding}`);
  return ['gzip', 'x-gzip', 'deflate'].includes(coding) ? zlib.createUnzip(options) : undefined;
}
