/** Returns a `Buffer` that shares the memory of `bytes`. */
export function toBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Returns a string with one character for each byte, so that text in any encoding can be searched and restored. */
export function decodeLatin1(bytes: Uint8Array): string {
  return toBuffer(bytes).toString('latin1');
}

/** Returns the UTF-8 encoding of `text`, with one character for each byte. */
export function encodeAsByteString(text: string): string {
  return decodeLatin1(Buffer.from(text));
}
