import { requireDefaultLocale, type Call } from './call.ts';
import { decline } from './decline.ts';

/** A leading zero would make it octal. */
const INTEGER = /^([-+]?)(0|[1-9]\d{0,17})$/;
const DECIMAL = /^([-+]?)(\d+)(?:\.(\d+))?$/;
const RADIX_BY_LETTER: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };
/** GNU computes in `long double`, which preserves at least this many decimal digits on every architecture. */
const MAX_DIGIT_COUNT = 15;

interface FormattedNumber {
  readonly sign: string;
  readonly digits: string;
}

/** Formats `argument` for the conversion `letter` of `printf`, without padding. */
export function formatNumber(
  call: Call,
  argument: string,
  letter: string,
  flags: string,
  precision: number | undefined,
): FormattedNumber {
  const positiveSign = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  if (letter === 'f') {
    requireDefaultLocale(call, 'LC_NUMERIC');
    const [, sign, whole, fraction = ''] = DECIMAL.exec(argument) ?? decline();
    return {
      sign: sign === '-' ? sign : positiveSign,
      digits: roundDecimal(whole!, fraction, precision ?? 6),
    };
  }
  const [, sign, magnitude] = INTEGER.exec(argument) ?? decline();
  const isSigned = letter === 'd' || letter === 'i';
  if (precision !== undefined || (sign === '-' && (!isSigned || magnitude === '0'))) decline();
  const digits = BigInt(magnitude!).toString(RADIX_BY_LETTER[letter] ?? decline());
  if (isSigned) return { sign: sign === '-' ? sign : positiveSign, digits };
  return { sign: '', digits: letter === 'X' ? digits.toUpperCase() : digits };
}

function roundDecimal(whole: string, fraction: string, precision: number): string {
  if (whole.length + precision > MAX_DIGIT_COUNT) decline();
  const retainedDigits = whole + fraction.slice(0, precision).padEnd(precision, '0');
  const discardedDigits = fraction.slice(precision);
  // At or near a tie, the binary representation decides.
  const tieLength = Math.max(1, MAX_DIGIT_COUNT - retainedDigits.length);
  const leadingDigits = discardedDigits.padEnd(tieLength, '0').slice(0, tieLength);
  if (/^(?:50*|49*)$/.test(leadingDigits)) decline();
  const digits = String(Number(retainedDigits) + (discardedDigits >= '5' ? 1 : 0)).padStart(
    precision + 1,
    '0',
  );
  return precision === 0 ? digits : `${digits.slice(0, -precision)}.${digits.slice(-precision)}`;
}
