/** Messages for operands whose types make an operation fail, or its outcome certain. */
import { TEXT_USAGES } from '../../../runtime/values/format.ts';
import { createReplacementFix, getSourceText, type Fix } from '../../syntax/diagnostic.ts';
import { quoteString } from '../../syntax/words.ts';
import { resolveTerm } from '../types/type.ts';
import { isOptional } from '../types/view.ts';
import { OPTION_HINT } from './hints.ts';
import { describeType } from './message-format.ts';
import type { CheckError, ErrorFormatters } from './type-error.ts';

const TEXT_HINTS: Readonly<Record<string, string>> = {
  List: "join its items, as in `!{intercalate ' ' $xs}`",
  Thunk: 'run it and insert its result, as in `!{name}`',
  Bytes: 'decode them with `bytes-to-string`',
  Handle: '`await` it, and insert a field of the result',
};

export const OPERAND_FORMATTERS: ErrorFormatters<
  'incomparable' | 'incomparable-argument' | 'non-numeric' | 'non-text'
> = {
  incomparable: (error) => {
    const [left, right] = error.operands.map(({ type }) => describeType(type));
    return {
      code: 'T0138',
      message: `cannot compare ${left} with ${right}: they are never equal, and have no order`,
      note: 'output, arguments and environment variables are Strings, even if they look like numbers',
      hint: 'quote the literal, or convert the other operand with `int`, `float` or `str`; test for a variable with `has $ENV NAME`',
      fix: getQuotingFix(error),
    };
  },

  'incomparable-argument': ({ type, other, comparison }) => ({
    code: 'T0138',
    message: `cannot compare ${describeType(type)} with ${describeType(other)}: they are never equal, and have no order`,
    label: `this call supplies ${describeType(type)}`,
    related: [{ span: comparison, text: 'it is compared here' }],
    hint: 'convert the argument with `int`, `float` or `str`',
  }),

  'non-numeric': ({ type }) => ({
    code: 'T0144',
    message: `arithmetic needs a number, but this is ${describeType(type)}`,
    hint: 'convert text with `int` or `float`, join Strings as in `"$a$b"`, and lists as in `[...$a, ...$b]`',
  }),

  'non-text': ({ span, type, usage }) => {
    const { kind } = resolveTerm(type);
    const text = getSourceText(span);
    return {
      code: 'T0141',
      message: `cannot use ${describeType(type)} ${TEXT_USAGES[usage]}`,
      note: 'only a String, a number or a Bool is converted to text here',
      hint: isOptional(type)
        ? OPTION_HINT
        : (TEXT_HINTS[kind] ?? 'insert one field, or the text of the whole value with `!{str $value}`'),
      fix:
        kind === 'List' && usage === 'string'
          ? createReplacementFix(span, `!{intercalate ' ' ${text}}`)
          : undefined,
    };
  },
};

/** Quotes a number or a Bool that is compared with a String. */
function getQuotingFix({ operands }: CheckError<'incomparable'>): Fix | undefined {
  if (!operands.some(({ type }) => resolveTerm(type).kind === 'String')) return undefined;
  const literal = operands.find(
    ({ value }) => value.kind === 'literal' && typeof value.value !== 'string' && value.value !== null,
  )?.value;
  return literal && createReplacementFix(literal.span, quoteString(getSourceText(literal.span)));
}
