import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

/** Includes the operators of a character class, and the characters that the flag `x` would skip. */
const SPECIAL_CHARACTER = /[\\.+*?()|[\]{}^$#&~\p{White_Space}-]/gu;

export function reEscape(text: Value, at: Site): string {
  return expectString(text, at).replace(SPECIAL_CHARACTER, (character) =>
    character >= ' ' && character <= '~' ? `\\${character}` : `\\x{${character.charCodeAt(0).toString(16)}}`,
  );
}
