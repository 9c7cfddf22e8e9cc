/** Decimal numbers in text form, compared exactly at any precision. */

const NUMERAL = /^\s*([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?\s*$/i;

/** The value `sign × 0.digits × 10^exponent`. The first of `digits` is not 0. */
interface Numeral {
  readonly sign: number;
  readonly digits: string;
  readonly exponent: number;
}

/** Returns the numeric order of `left` and `right` as -1, 0 or 1; or `undefined` unless both are numbers. */
export function compareNumerals(left: string, right: string): number | undefined {
  const first = parseNumeral(left);
  const second = first && parseNumeral(right);
  if (!second) return undefined;
  if (first.sign !== second.sign) return Math.sign(first.sign - second.sign);
  return first.sign * compareMagnitudes(first, second) || 0;
}

function parseNumeral(text: string): Numeral | undefined {
  const match = NUMERAL.exec(text);
  if (!match) return undefined;
  const [, sign, integer = '', fraction = '', exponent = '0'] = match;
  const digits = (integer + fraction).replace(/^0+/, '');
  return {
    sign: digits === '' ? 0 : sign === '-' ? -1 : 1,
    digits,
    exponent: Number(exponent) + digits.length - fraction.length,
  };
}

function compareMagnitudes(left: Numeral, right: Numeral): number {
  if (left.exponent !== right.exponent) return Math.sign(left.exponent - right.exponent);
  const leftDigits = left.digits.padEnd(right.digits.length, '0');
  const rightDigits = right.digits.padEnd(left.digits.length, '0');
  return leftDigits < rightDigits ? -1 : Number(leftDigits > rightDigits);
}
