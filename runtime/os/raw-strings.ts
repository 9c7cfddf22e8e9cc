/**
 * Arguments and variables that are not UTF-8. Node replaces their invalid bytes with U+FFFD, so they are read
 * again from /proc. An invalid byte B is then escaped as the lone surrogate U+DC00 + B, as in Python's PEP 383.
 */
import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

export const REPLACEMENT_CHARACTER = '\ufffd';
const ESCAPE_OFFSET = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** The process's initial arguments or `NAME=value` entries. The list is empty on a system without /proc. */
export function readRawStrings(name: 'cmdline' | 'environ'): Buffer[] {
  const content = trySystemCall(() => fs.readFileSync(`/proc/self/${name}`, 'latin1')) ?? '';
  return content.split('\0').map((entry) => Buffer.from(entry, 'latin1'));
}

/** The bytes of the argument that Node decoded as `argument`, if they are not UTF-8. */
export function findInvalidArgument(argument: string): Buffer | undefined {
  if (!argument.includes(REPLACEMENT_CHARACTER)) return undefined;
  const { isUtf8 } = process.getBuiltinModule('node:buffer');
  return readRawStrings('cmdline').find((bytes) => !isUtf8(bytes) && bytes.toString() === argument);
}

export function decodeWithEscapes(bytes: Buffer): string {
  const { isUtf8 } = process.getBuiltinModule('node:buffer');
  return bytes.toString('latin1').replace(/[\x80-\xff][\x80-\xbf]*/g, (text) => {
    const sequence = Buffer.from(text, 'latin1');
    if (isUtf8(sequence)) return sequence.toString();
    return Array.from(sequence, (byte) => String.fromCharCode(ESCAPE_OFFSET + byte)).join('');
  });
}

export function hasEscapes(text: string): boolean {
  return ESCAPED_BYTE.test(text);
}

export function encodeWithEscapes(text: string): Buffer {
  const parts = text.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, index) =>
      index % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_OFFSET) : Buffer.from(part),
    ),
  );
}

/** Formats each escaped byte as `\xNN`, for a message. */
export function formatEscapes(text: string): string {
  const formatByte = (escape: string): string => `\\x${(escape.charCodeAt(0) - ESCAPE_OFFSET).toString(16)}`;
  return text.replace(new RegExp(ESCAPED_BYTE, 'gu'), formatByte);
}
