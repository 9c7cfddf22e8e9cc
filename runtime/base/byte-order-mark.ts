/** Returns `text` without a leading byte-order mark, which Windows programs write. */
export function stripTextByteOrderMark(text: string): string {
  return text[0] === '\uFEFF' ? text.slice(1) : text;
}
