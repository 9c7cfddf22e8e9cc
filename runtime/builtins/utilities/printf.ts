/** Widths count bytes and escapes can produce any byte, so the strings here have one character for each byte. */
import { encodeAsByteString } from '../../base/bytes.ts';
import { reserveBytes, writeOutput, type Call } from './call.ts';
import { PRINTF } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { formatNumber } from './printf-numbers.ts';

/** An escape, or a conversion with its flags, width, precision and letter. */
const DIRECTIVE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}|.?)|%([-+ 0]*)(\*|\d*)(?:\.(\*|\d*))?(.?)/gs;
/** In the argument of `%b`, an octal escape may have a fourth digit if it starts with 0. */
const ARGUMENT_ESCAPE = /\\(?:0?[0-7]{1,3}|x[\da-fA-F]{1,2}|.?)/gs;
const NOT_ASCII = /[\x80-\uffff]/;
const ESCAPE_LETTERS = 'abefnrtv"\\';
const ESCAPED_CHARACTERS = '\x07\b\x1b\f\n\r\t\v"\\';

export const getPrintfUtility = /* @__PURE__ */ defineUtility(PRINTF, (call) => {
  const operands = call.operands[0] === '--' ? call.operands.slice(1) : call.operands;
  const [format = decline(), ...args] = operands.map(encodeBytes);
  let index = 0;
  const takeArgument = (): string | undefined => args[index++];
  const expandDirective = (
    text: string,
    flags: string,
    width: string,
    precision?: string,
    letter?: string,
  ): string => {
    if (letter === undefined) return expandEscape(text);
    if (text === '%%') return '%';
    if (text === '%b') return (takeArgument() ?? '').replace(ARGUMENT_ESCAPE, expandEscape);
    return formatConversion(call, { flags, width, precision, letter }, takeArgument);
  };
  let output = '';
  do {
    reserveBytes(call, format.length);
    output += format.replace(DIRECTIVE, expandDirective);
    // GNU warns of arguments that the format does not use.
    if (index === 0 && args.length > 0) decline();
  } while (index < args.length);
  return writeOutput(call, NOT_ASCII.test(output) ? Buffer.from(output, 'latin1') : output);
});

interface Conversion {
  readonly flags: string;
  readonly width: string;
  readonly precision: string | undefined;
  readonly letter: string;
}

function formatConversion(
  call: Call,
  conversion: Conversion,
  takeArgument: () => string | undefined,
): string {
  const { flags, letter } = conversion;
  const parseSize = (text: string): number => {
    const digits = text === '*' ? (takeArgument() ?? '0') : text || '0';
    return /^(?:0|[1-9]\d{0,4})$/.test(digits) ? Number(digits) : decline();
  };
  const width = parseSize(conversion.width);
  const precision = conversion.precision === undefined ? undefined : parseSize(conversion.precision);
  reserveBytes(call, width);
  const argument = takeArgument();
  let text: string;
  if (letter === 's' || letter === 'c') {
    if (flags.includes('0') || (letter === 'c' && precision !== undefined)) decline();
    text = letter === 's' ? (argument ?? '').slice(0, precision) : (argument?.[0] ?? '\0');
  } else {
    const { sign, digits } = formatNumber(call, argument ?? '0', letter, flags, precision);
    const padsWithZeros = flags.includes('0') && !flags.includes('-');
    text = sign + (padsWithZeros ? digits.padStart(width - sign.length, '0') : digits);
  }
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
}

function expandEscape(escape: string): string {
  const letter = escape[1];
  if (letter === undefined) return escape;
  if (letter >= '0' && letter <= '7') return String.fromCharCode(parseInt(escape.slice(1), 8) & 0xff);
  if (letter === 'x' && escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return 'xcuU'.includes(letter) ? decline() : (ESCAPED_CHARACTERS[ESCAPE_LETTERS.indexOf(letter)] ?? escape);
}

function encodeBytes(text: string): string {
  return NOT_ASCII.test(text) ? encodeAsByteString(text) : text;
}
