import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { tryDecodeUtf8 } from '../../values/utf8.ts';

export const LINE_FEED = 0x0a;

/** Decodes `bytes`, or throws a failure that names the first line that is not UTF-8. */
export function decodeStrictUtf8(bytes: Uint8Array, at: Site): string {
  const text = tryDecodeUtf8(bytes);
  if (text !== undefined) return text;
  throw createEncodingFailure(findInvalidLine(bytes).lineNumber, bytes, at);
}

/** The one-based number and the start offset of the first line of `bytes` that is not UTF-8. One must exist. */
export function findInvalidLine(bytes: Uint8Array): { lineNumber: number; offset: number } {
  for (let lineNumber = 1, offset = 0; ; lineNumber++) {
    const end = bytes.indexOf(LINE_FEED, offset) + 1;
    if (end === 0 || !isUtf8(bytes.subarray(offset, end))) return { lineNumber, offset };
    offset = end;
  }
}

export function isUtf8(bytes: Uint8Array): boolean {
  return process.getBuiltinModule('node:buffer').isUtf8(bytes);
}

/** If `lineNumber` is 1, `bytes` must be the start of the input. */
export function createEncodingFailure(lineNumber: number, bytes: Uint8Array, at: Site): Failure {
  const [first, second] = bytes;
  if (lineNumber === 1 && ((first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff)))
    return createBuiltinFailure(at, 'the input starts with a UTF-16 byte-order mark, and UTF-8 is required', {
      hint: 'convert it first with `iconv -f UTF-16 -t UTF-8`',
    });
  return createBuiltinFailure(at, `line ${lineNumber} of the input contains invalid UTF-8`, {
    hint: 'convert it first, as with `iconv -f LATIN1 -t UTF-8` or `iconv -f UTF-16 -t UTF-8`; read binary data with `from-bytes`',
  });
}

/** Returns `bytes` without a leading UTF-8 byte-order mark, which Windows programs write. */
export function stripByteOrderMark(bytes: Uint8Array): Uint8Array {
  // If the mark were removed after decoding, V8 would still store the string with two bytes per character.
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}
