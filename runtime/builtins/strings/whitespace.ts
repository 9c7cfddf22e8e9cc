// Whitespace is Unicode's White_Space. JavaScript's `\s` adds U+FEFF and lacks U+0085.

export const WORD = /[^\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;

export function isWhitespace(code: number): boolean {
  if (code <= 0x20) return code === 0x20 || (code >= 0x09 && code <= 0x0d);
  return code >= 0x85 && String.fromCharCode(code).search(WORD) < 0;
}
