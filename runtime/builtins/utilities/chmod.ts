import type { Stats } from 'node:fs';
import { andThen } from '../../base/maybe-promise.ts';
import { fs } from '../../os/descriptors.ts';
import { invalidateSystemPrograms } from '../../process/system-programs.ts';
import { forEachOperand, type Call } from './call.ts';
import { CHMOD } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { EXECUTE_BITS, getUmask, readTargetStats, resolveOperand } from './files.ts';

const OCTAL_MODE = /^[0-7]{1,4}$/;
const SYMBOLIC_CLAUSE = /^([ugoa]*)([-+=])([rwxX]*)$/;
const ALL_BITS = 0o7777;
/** A directory keeps them unless the mode names them. */
const SET_ID_BITS = 0o6000;
const BITS_BY_LETTER: Readonly<Record<string, number>> = {
  u: 0o4700,
  g: 0o2070,
  o: 0o1007,
  a: 0o7777,
  r: 0o444,
  w: 0o222,
  x: 0o111,
};

export const getChmodUtility = /* @__PURE__ */ defineUtility(CHMOD, (call) => {
  const [mode = decline(), ...operands] = call.operands;
  const result = forEachOperand({ ...call, operands }, (operand) => {
    const path = resolveOperand(call, operand);
    const stats = readTargetStats(path) ?? decline();
    const newMode = computeMode(call, mode, stats);
    if (newMode & ~stats.mode & EXECUTE_BITS) invalidateSystemPrograms(call.cx.run);
    fs.chmodSync(path, newMode);
  });
  return andThen(result, (rest) => (typeof rest === 'object' ? [mode, ...rest] : rest));
});

function computeMode({ cx }: Call, text: string, stats: Stats): number {
  const preservedBits = stats.isDirectory() ? stats.mode & SET_ID_BITS : 0;
  if (OCTAL_MODE.test(text)) return parseInt(text, 8) | preservedBits;
  return text.split(',').reduce((mode, clause) => {
    const [, users, operator, permissions] = SYMBOLIC_CLAUSE.exec(clause) ?? decline();
    const isSearchable = permissions!.includes('X') && (stats.isDirectory() || mode & EXECUTE_BITS);
    const userBits = users ? getBits(users) : ALL_BITS;
    const bits =
      (getBits(permissions!) | (isSearchable ? EXECUTE_BITS : 0)) & (users ? userBits : ~getUmask(cx.run));
    if (operator === '-') return mode & ~bits;
    return (operator === '+' ? mode : (mode & ~userBits) | preservedBits) | bits;
  }, stats.mode & ALL_BITS);
}

function getBits(letters: string): number {
  return [...letters].reduce((bits, letter) => bits | (BITS_BY_LETTER[letter] ?? 0), 0);
}
