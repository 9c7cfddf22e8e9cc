/** The errors about annotations, and their messages. */
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { createReplacementFix, type Span } from '../../syntax/diagnostic.ts';
import { quoteString } from '../../syntax/words.ts';
import { describeType, formatFieldNames } from './message-format.ts';
import type { Explanation } from './reasons.ts';
import type { CheckError, ErrorFormatters, ErrorMessage } from './type-error.ts';
import { getFields } from '../types/rows.ts';
import { formatUnion, showType } from '../types/show.ts';
import type { Term } from '../types/type.ts';

export interface AnnotationReason {
  readonly kind: 'annotation';
  readonly annotation: Span;
  /** Whether the value is the captured output of a command. */
  readonly isCaptured?: boolean;
  /** For a default: the key of its field. */
  readonly defaultOf?: string;
}

export interface AnnotationErrorData {
  'narrowed-variable': { name: string; solution: Term; sameAs: string | undefined };
  'signature-route': { annotation: Span; found: Term; expected: Term; writes: boolean };
  'excluded-literal': { text: string; members: readonly string[] };
  'missing-annotation': { builtin: Builtin };
  'unsupported-annotation': { message: string; hint: string | undefined };
  'unreachable-default': object;
  'computed-default': object;
}

export function explainAnnotation({ annotation, isCaptured, defaultOf }: AnnotationReason): Explanation {
  const subject = defaultOf === undefined ? 'this' : `the default of \`${defaultOf}\``;
  return {
    headline: `${subject} does not match its annotation`,
    related: { span: annotation, text: 'annotated here' },
    hint: isCaptured
      ? 'captured output is a String: decode it, as in `command | from-json`'
      : 'correct one of them; in an annotation, `_` stands for any type and `..._` for any other fields',
  };
}

export const ANNOTATION_FORMATTERS: ErrorFormatters<keyof AnnotationErrorData> = {
  'narrowed-variable': (error) => ({
    code: 'T0150',
    message: `this annotation is too general: ${describeNarrowing(error)}`,
    note: 'a variable in an annotation stands for every type, so the command must work for each',
    hint: 'write the specific type, or `_` to have it inferred',
  }),
  'signature-route': ({ annotation, found, expected, writes }) => ({
    code: 'T0011',
    message: writes
      ? `this writes output, but the annotated result is ${showType(expected)}`
      : `this returns ${showType(found)}, but the annotated result is \`bytes\`, which means output`,
    related: [{ span: annotation, text: 'annotated here' }],
    hint: writes
      ? 'annotate the result as `bytes`, or return a value: `return !{command}` returns the output as a String'
      : 'annotate the result with its type, or write the value with `echo`',
  }),
  'excluded-literal': formatExcludedLiteral,
  'missing-annotation': ({ builtin: { name } }) => ({
    code: 'T0152',
    message: `\`${name}\` needs an annotation, which lists what it reads`,
    note: 'it must be the last step of the annotated `let`, outside `try` and `?`',
    hint: `write \`let values: [name: String] = ${name}\``,
  }),
  'unsupported-annotation': ({ message, hint }) => ({ code: 'T0153', message, hint }),
  'unreachable-default': () => ({
    code: 'T0154',
    message: 'this default would never be applied',
    note: 'defaults apply to the value of a `let`, and to the parameters and result of a function that it defines',
    hint: 'remove the default, or move it to the annotation of the function itself',
  }),
  'computed-default': () => ({
    code: 'T0154',
    message: 'a default cannot contain a block or a command',
    hint: 'bind the value with an earlier `let`, and use its name as the default',
  }),
};

function describeNarrowing({ name, solution, sameAs }: CheckError<'narrowed-variable'>): string {
  if (sameAs !== undefined) return `\`${name}\` must be the same as \`${sameAs}\``;
  switch (solution.kind) {
    case 'variable':
      return `\`${name}\` must be the type of a value from the enclosing function`;
    case 'closed':
      return `\`...${name}\` must be empty`;
    case 'fields':
      return `\`...${name}\` must contain ${formatFieldNames([...getFields(solution).keys()])}`;
    case 'value':
    case 'bytes':
      return `\`@${name}\` must be ${describeType(solution)}`;
    default:
      return `\`${name}\` must be ${describeType(solution)}`;
  }
}

function formatExcludedLiteral({ span, text, members }: CheckError<'excluded-literal'>): ErrorMessage {
  const completions = members.filter((member) => text !== '' && member.startsWith(text));
  const nearest = findNearestName(text, members) ?? (completions.length === 1 ? completions[0] : undefined);
  return {
    code: 'T0151',
    message: `expected ${formatUnion(members)}, found ${quoteString(text)}`,
    hint:
      nearest === undefined
        ? 'use one of these strings, or add this one to the annotation'
        : `did you mean ${quoteString(nearest)}?`,
    fix: nearest === undefined ? undefined : createReplacementFix(span, quoteString(nearest)),
  };
}
