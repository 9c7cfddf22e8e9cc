/** Hints derived from the two mismatched types. They override the default hint of the mismatch's `Reason`. */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { createReplacementFix, getSourceText, type Fix, type Span } from '../../syntax/diagnostic.ts';
import { quoteString } from '../../syntax/words.ts';
import type { Call, Spread, Value } from '../core.ts';
import { getFields } from '../types/rows.ts';
import { resolveTerm, type LabeledType, type Term, type Type } from '../types/type.ts';
import type { UnificationError } from '../types/unify.ts';
import {
  getStreamElement,
  isByteRoutedThunk,
  isOptional,
  getResultKind,
  splitFunctionType,
} from '../types/view.ts';
import {
  getShortSourceText,
  describeCallee,
  formatFieldNames,
  findLikelyTypo,
  formatTagNames,
} from './message-format.ts';
import type { CheckError, Reason } from './type-error.ts';

export interface MismatchHint {
  readonly hint: string;
  readonly fix?: Fix;
}

type Mismatch = CheckError<'mismatch'>;

export const OPTION_HINT =
  'take the value out of the Option with `option-or` or `case`, or annotate its field with a default instead';

export const PREDICATE_CHAIN_HINT = '`false` is a value, not a failure: test it with `if $[not !{…}] { … }`';

const CONVERSIONS: Readonly<Record<string, string>> = {
  'String Int': 'int',
  'String Float': 'float',
  'Int Float': 'float',
  'Float Int': 'trunc',
  'Int String': 'str',
  'Float String': 'str',
  'Bool String': 'str',
  'Bytes String': 'bytes-to-string',
  'String List': 'lines',
};

export function getMismatchHint(error: Mismatch): MismatchHint | undefined {
  const { cause } = error;
  switch (cause.kind) {
    case 'constructors':
      return getPredicateHint(error) ?? getComputationHint(error) ?? getValueHint(error);
    case 'labels':
      return getLabelHint(cause);
    case 'cyclic-row':
      return {
        hint: 'store a value of the same type in a list or a variant, not directly in a field',
      };
    case 'too-deep':
      return { hint: 'store deeply nested data in a recursive variant, or in a list' };
  }
}

function getLabelHint({ found, missing, unexpected }: UnificationError): MismatchHint {
  const isRecord = found.kind === 'Record';
  const formatLabels = isRecord ? formatFieldNames : formatTagNames;
  const typo = findLikelyTypo(missing, [...getFields((found as LabeledType).parts[0]).keys()]);
  if (typo)
    return { hint: `did you mean ${formatLabels([typo[0]])} and ${formatLabels([typo[1]])} to be the same?` };
  if (!isRecord)
    return { hint: 'a `case` takes exactly the tags of its arms: add an arm, or change the tag' };
  if (missing.length > 0) return { hint: `add ${formatLabels(missing)} to the record` };
  return {
    hint: `records of one type have the same fields: remove ${formatLabels(unexpected)} here, or add it to the other`,
  };
}

function getComputationHint({ cause, found, reason }: Mismatch): MismatchHint | undefined {
  if (reason.kind === 'try-handler') return undefined;
  const caller = reason.kind === 'argument' ? describeCallee(reason.call) : 'its caller';
  switch (`${cause.found.kind} ${cause.expected.kind}`) {
    case 'bytes value':
      return { hint: 'capture the output and return it, as in `{ let out = …; return $out }`' };
    case 'value bytes':
      return { hint: 'end the block with a command that writes output, such as `echo`' };
    case 'arrow returner':
      if (reason.kind === 'argument' && endsInPartialCall(reason.call.args[reason.index], found))
        return {
          hint: 'the last call in this block lacks arguments, so the block returns a function: pass them',
        };
      return { hint: `${caller} passes fewer arguments than this takes: remove a parameter, or supply it` };
    case 'returner arrow':
      return {
        hint: `${caller} passes more arguments than this takes: add a parameter, as in \`{ |item| … }\` or \`{ |_| … }\``,
      };
    default:
      return undefined;
  }
}

/** Whether `callback` is a block whose `type` has more parameters than it declares. */
function endsInPartialCall(callback: Value | Spread | undefined, type: Term): boolean {
  return callback?.kind === 'thunk' && splitFunctionType(type)[0].length > callback.parameters.length;
}

/** For a callback that ends in a command, where a predicate is expected. */
function getPredicateHint({ found, expected }: Mismatch): MismatchHint | undefined {
  const isPredicate = getResultKind(splitFunctionType(expected)[1]) === 'Bool';
  if (!isPredicate || !isByteRoutedThunk(found)) return undefined;
  return { hint: 'a command has no Bool result: test it with `succeeds { … }`' };
}

/** For a callback that ends in a command, whose result is Unit, where its result is needed. */
function getCommandResultHint({ found, cause }: Mismatch): MismatchHint | undefined {
  if (!isByteRoutedThunk(found) || cause.found.kind !== 'Unit') return undefined;
  return { hint: 'the output of a command is not its result: decode it, as with `| from-line`' };
}

function getValueHint(error: Mismatch): MismatchHint | undefined {
  const { span, cause, reason } = error;
  const { found, expected } = cause;
  if (resolveTerm(error.found).kind === 'Record' && resolveTerm(error.expected).kind === 'Map') {
    return {
      hint: 'a record can be used as a map only if all its fields have one type: convert those that differ, as with `str`',
    };
  }
  if (found !== resolveTerm(error.found)) return getCommandResultHint(error);
  if (isOptional(found as Type) && expected.kind !== 'Variant') return { hint: OPTION_HINT };
  const text = getShortSourceText(span);
  switch (reason.kind) {
    case 'arms':
      return reason.form === '?' && expected.kind === 'Bool' && found.kind === 'Thunk'
        ? { hint: PREDICATE_CHAIN_HINT }
        : undefined;
    case 'annotation':
      return text !== undefined && expected.kind === 'String' ? getSyntaxHint(error, text) : undefined;
    case 'operand':
      if (isOptional(expected as Type)) return { hint: OPTION_HINT };
      return getQuotedOperandHint(error, reason) ?? getOperandHint([found, span], [expected, reason.other]);
    case 'list-spread':
      if (found.kind !== 'Record' && found.kind !== 'Map') return undefined;
      return {
        hint: 'brackets that contain only spreads create a list: merge maps with `union $a $b`, or spread `!{values $m}`',
      };
    case 'argument': {
      const { callee } = reason.call;
      if (callee.kind === 'builtin' && callee.builtin.takesFailureRecord) {
        return { hint: "write `fail 'text'`, or `fail [status: 2, message: 'text']`" };
      }
      if (callee.kind === 'builtin' && callee.builtin.commandForm === 'list' && found.kind === 'String')
        return { hint: getCommandListHint(callee.builtin) };
      if (callee.kind === 'builtin' && callee.builtin.comparesArguments && found.kind === 'String')
        return getSubstringHint(reason.call, reason.index);
      if (expected.kind === 'List' && found.kind === 'Variant' && getStreamElement(found)) {
        return { hint: 'this is a stream: use `stream-each`, or convert it with `stream-to-list`' };
      }
      return text === undefined
        ? undefined
        : (getSyntaxHint(error, text) ?? getConversionHint(found, expected, span));
    }
    case 'condition':
    case 'logic':
      if (text === undefined) return undefined;
      return (
        getSyntaxHint(error, text) ?? (found.kind === 'String' ? getTextConditionHint(span, text) : undefined)
      );
    case 'option':
    case 'element':
      return text === undefined ? undefined : getSyntaxHint(error, text);
    default:
      return undefined;
  }
}

export function getCommandListHint({ name }: Builtin): string {
  return `pass the program and its arguments as one list, as in \`${name} [ls, -l]\``;
}

/** Returns a hint if `text` only lacks quotes, a `$` or a `!`. */
function getSyntaxHint(
  { span, cause: { found, expected }, reason }: Mismatch,
  text: string,
): MismatchHint | undefined {
  const createHintWithFix = (hint: string, replacement: string): MismatchHint => ({
    hint: `${hint}: \`${replacement}\``,
    fix: createReplacementFix(span, replacement),
  });
  if (expected.kind === 'String' && /^([-+.\d]+|true|false|unit)$/.test(text)) {
    return createHintWithFix('quote it to make it a String', `'${text}'`);
  }
  if (found.kind === 'String' && reason.kind !== 'element' && /^[a-z_][\w-]*$/i.test(text)) {
    return { hint: `a bare word is a String; a name is read as \`$${text}\`` };
  }
  if (found.kind === 'Thunk' && resolveTerm(found.parts[0]).kind === 'returner') {
    return createHintWithFix('this is a block, not its result: force it', `!${text}`);
  }
  return undefined;
}

/** For a search of a String as if it were a list. `textIndex` is the index of that argument. */
function getSubstringHint({ span, args }: Call, textIndex: number): MismatchHint {
  const hint = 'to search text, use `string-contains PART TEXT`';
  const part = args[1 - textIndex];
  if (!part) return { hint };
  const partText = getSourceText(part.span);
  const quotedPart =
    part.kind === 'literal' && typeof part.value !== 'string' ? quoteString(partText) : partText;
  const replacement = `string-contains ${quotedPart} ${getSourceText(args[textIndex]!.span)}`;
  return { hint, fix: createReplacementFix({ ...span, end: args[1]!.span.end }, replacement) };
}

function getTextConditionHint(span: Span, text: string): MismatchHint {
  const replacement = `!{equal ${text} 'true'}`;
  if (!text.includes('$ENV'))
    return {
      hint: `compare the text, as in \`${replacement}\`, or test a command with \`!{succeeds { … }}\``,
    };
  return {
    hint: `an environment variable is a String: write \`${replacement}\`, or declare it as a Bool with \`from-env\``,
    fix: createReplacementFix(span, replacement),
  };
}

/** For an equality test of a String against an unquoted number or Bool. */
function getQuotedOperandHint(
  { span, cause: { found, expected } }: Mismatch,
  { operator, other }: Extract<Reason, { kind: 'operand' }>,
): MismatchHint | undefined {
  if ((operator !== '==' && operator !== '!=') || (found.kind !== 'String' && expected.kind !== 'String'))
    return undefined;
  const literal = found.kind === 'String' ? other : span;
  const text = getSourceText(literal);
  if (!/^(?:-?[\d.]+|true|false)$/.test(text)) return undefined;
  return { hint: `quote it to compare text: \`'${text}'\``, fix: createReplacementFix(literal, `'${text}'`) };
}

type Operand = readonly [type: Term, span: Span];

/** Suggests a lossless conversion: String to a number, or Int to Float. */
function getOperandHint(right: Operand, left: Operand): MismatchHint | undefined {
  const convertsLeft = left[0].kind === 'String' || right[0].kind === 'Float';
  const [[from, span], [to]] = convertsLeft && right[0].kind !== 'String' ? [left, right] : [right, left];
  const text = getShortSourceText(span);
  return text === undefined || (/\s/.test(text) && !text.startsWith('!{'))
    ? undefined
    : getConversionHint(from, to, span);
}

function getConversionHint(from: Term, to: Term, span: Span): MismatchHint | undefined {
  const builtin = CONVERSIONS[`${from.kind} ${to.kind}`];
  if (builtin === undefined) return undefined;
  const replacement = `!{${builtin} ${getSourceText(span)}}`;
  const isParsedNumber = from.kind === 'String' && to.kind !== 'List' && /^[$!]/.test(getSourceText(span));
  return {
    hint: `convert it, as in \`${replacement}\``,
    ...(isParsedNumber && { fix: createReplacementFix(span, replacement) }),
  };
}
