import { encodeAsByteString } from '../../base/bytes.ts';
import type { Site } from '../../base/site.ts';
import { decodeBool, decodeString, OptionReader } from '../../features/options.ts';
import { toByteArray } from '../../os/descriptors.ts';
import { Float, type Value } from '../../values/value.ts';
import { encodeJson } from '../codecs/json/writer.ts';
import { parseUrl } from './url.ts';

export interface HttpRequest {
  readonly url: URL;
  /** In upper case. */
  readonly method: string;
  /** The names are in lower case, and each character of a value is one byte. */
  readonly headers: ReadonlyMap<string, string>;
  readonly body: Uint8Array | undefined;
  /** The longest wait for a connection or for the next data. */
  readonly timeoutSeconds: number;
  readonly followsRedirects: boolean;
}

const FIELD_NAMES = ['url', 'method', 'headers', 'body', 'json', 'timeout', 'follow-redirects', 'output'];
const DEFAULT_TIMEOUT_SECONDS = 60;
/** Node's timers are limited to 2³¹ − 1 ms. */
const MAX_TIMEOUT_SECONDS = 2_147_483;
/** A `token` of RFC 9110, which is the syntax of methods and header names. */
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
/** A wrong value of these would let a server read part of the body as another request. */
const FRAMING_HEADERS = ['content-length', 'transfer-encoding'];

/** Creates the request of a download. It asks for no compression, so that the output equals the server's file. */
export function createDownloadRequest(url: URL): HttpRequest {
  return {
    url,
    method: 'GET',
    headers: new Map([
      ['user-agent', 'ralc'],
      ['accept', '*/*'],
      ['accept-encoding', 'identity'],
    ]),
    body: undefined,
    timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
    followsRedirects: true,
  };
}

/** Validates the argument of `http-request`. No failure shows the body or the value of a header. */
export function decodeRequest(record: Value, at: Site): HttpRequest & { readonly outputPath?: string } {
  const reader = new OptionReader(record, 'http-request', at);
  const fields = reader.entries(FIELD_NAMES);
  const decodeField = <T>(name: string, decode: (field: OptionReader) => T): T | undefined =>
    fields.has(name) ? decode(fields.get(name)!) : undefined;
  const url = decodeField('url', decodeString);
  if (url === undefined) throw reader.createFailure("the record has no 'url'");
  if (fields.has('body') && fields.has('json')) throw reader.createFailure("give 'body' or 'json', not both");
  const defaults = createDownloadRequest(parseUrl(url, at));
  const body = decodeField('body', decodeBody) ?? decodeField('json', ({ value }) => encodeJson(value, at));
  const outputPath = decodeField('output', decodeString);
  const headers = new Map(defaults.headers);
  if (outputPath === undefined) headers.set('accept-encoding', 'gzip, br');
  if (fields.has('json')) headers.set('content-type', 'application/json');
  for (const [name, value] of decodeField('headers', decodeHeaders) ?? []) headers.set(name, value);
  // A range of a compressed body cannot be decompressed.
  if (headers.has('range')) headers.set('accept-encoding', 'identity');
  return {
    url: defaults.url,
    method: decodeField('method', decodeMethod) ?? (body ? 'POST' : 'GET'),
    headers,
    body,
    timeoutSeconds: decodeField('timeout', decodeTimeout) ?? defaults.timeoutSeconds,
    followsRedirects: decodeField('follow-redirects', decodeBool) ?? true,
    ...(outputPath !== undefined && { outputPath }),
  };
}

function decodeMethod(field: OptionReader): string {
  const method = decodeString(field);
  if (TOKEN.test(method) && method.toUpperCase() !== 'CONNECT') return method.toUpperCase();
  throw field.createFailure(`expected a method such as GET or POST, got ${JSON.stringify(method)}`);
}

function decodeBody(field: OptionReader): Uint8Array {
  const { value } = field;
  if (typeof value === 'string' || value instanceof Uint8Array) return toByteArray(value);
  throw field.createMismatchFailure('a String or Bytes', "to send a value as JSON, name the field 'json'");
}

function decodeTimeout(field: OptionReader): number {
  const seconds = field.value instanceof Float ? field.value.value : field.value;
  if (typeof seconds !== 'number') throw field.createMismatchFailure('a number of seconds');
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw field.createFailure(
    `expected more than 0 and at most ${MAX_TIMEOUT_SECONDS} seconds, got ${seconds}`,
  );
}

function decodeHeaders(field: OptionReader): Map<string, string> {
  const headers = new Map<string, string>();
  for (const [key, entry] of field.entries()) {
    // The rest of a malformed name may be a credential, as in 'Authorization: Bearer …'.
    if (!TOKEN.test(key))
      throw field.createFailure(
        `the name that starts with '${/^[\w-]*/.exec(key)![0]}' has an invalid character`,
      );
    const name = key.toLowerCase();
    if (headers.has(name)) throw field.createFailure(`'${name}' occurs twice`);
    if (FRAMING_HEADERS.includes(name)) throw entry.createFailure('this header is computed from the body');
    const value = encodeAsByteString(decodeString(entry));
    if (/[^\t\x20-\x7e\x80-\xff]/.test(value))
      throw entry.createFailure('the value contains a line break or another control character');
    headers.set(name, value);
  }
  return headers;
}
