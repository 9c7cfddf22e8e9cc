/** Messages for incompatible branch arms, `case` arms and handlers. */
import { getSourceText } from '../../syntax/diagnostic.ts';
import { getFields } from '../types/rows.ts';
import { resolveTerm } from '../types/type.ts';
import { PREDICATE_CHAIN_HINT } from './hints.ts';
import { describeType, findLikelyTypo, formatTagNames } from './message-format.ts';
import type { ErrorFormatters } from './type-error.ts';

export const BRANCH_FORMATTERS: ErrorFormatters<
  'mixed-arms' | 'handler-route' | 'not-variant' | 'unmatched-tags' | 'impossible-tag'
> = {
  'mixed-arms': ({ span, form, type, byteRoutedArm }) => ({
    code: 'T0011',
    message: `the arms of this \`${form}\` are incompatible: one returns ${describeType(type)}, and another's payload is its output`,
    label: 'this arm returns a value',
    related: byteRoutedArm && [{ span: byteRoutedArm, text: "this arm's payload is its output" }],
    note: 'if one arm ends in an external command or `echo`, every other arm must also do so, or return Unit',
    hint:
      form === '?' && getSourceText(span) === 'true'
        ? 'to ignore a failure, write `attempt { cmd }`'
        : form === '?' && resolveTerm(type).kind === 'Bool'
          ? PREDICATE_CHAIN_HINT
          : "write this value with `echo`, or capture the other arm's output: `let out = …; return $out`",
  }),

  'handler-route': ({ name, isByteRouted, previous }) => ({
    code: 'T0012',
    message: isByteRouted
      ? `this handler returns a value, but the payload of \`${name}\` is its output`
      : `this handler's payload is its output, but \`${name}\` returns a value`,
    related: previous && [{ span: previous, text: `the \`${name}\` that it overrides` }],
    note: 'a `let` reads either the output or the return value, so a handler must use the same route as the command that it overrides',
    hint: isByteRouted
      ? 'end the handler with a command that writes output, such as `echo`'
      : 'end the handler with `return`',
  }),

  'not-variant': ({ type }) => ({
    code: 'T0032',
    message: `\`case\` needs a variant, but this is ${describeType(type)}`,
    note: '`case` matches on a tag, such as `ok or `none, and never compares values',
    hint: 'compare values with `if` and `elsif`, as in `if !{equal $x start} { … }`',
  }),

  'unmatched-tags': ({ tags, matched, lastArm }) => {
    const typo = findLikelyTypo(tags, matched);
    const arms = tags.map((tag) => `\`${tag}: { |_| fail [status: 1, message: 'unexpected ${tag}'] }`);
    return {
      code: 'T0030',
      message: `this \`case\` has no arm for ${formatTagNames(tags)}`,
      label: `this may be ${formatTagNames(tags)}`,
      note: `a \`case\` needs an arm for every tag, and this one matches ${formatTagNames(matched)}`,
      hint: typo
        ? `did you mean \`${typo[0]} instead of \`${typo[1]}?`
        : `add an arm: \`${tags[0]}: { |_| … }`,
      fix: {
        title: 'Add the missing arms',
        span: { ...lastArm, end: lastArm.start },
        replacement: `${arms.join(', ')}, `,
      },
    };
  },

  'impossible-tag': ({ tag, type }) => {
    const tags = [...getFields(type.parts[0]).keys()];
    const typo = findLikelyTypo([tag], tags);
    return {
      code: 'T0030',
      message: `this \`case\` has an arm for \`${tag}, which is not a tag of the value's type`,
      note: `its only tags are ${formatTagNames(tags)}`,
      hint: typo ? `did you mean \`${typo[1]}?` : 'remove the arm',
    };
  },
};
