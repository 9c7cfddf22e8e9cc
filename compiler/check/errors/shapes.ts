/** Messages of the exec gate. Their templates come from the shape table, as do those of the run-time guard. */
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import { TEXT_USAGES, UNIT_HINT } from '../../../runtime/values/format.ts';
import { createReplacementFix, getSourceText, type Fix } from '../../syntax/diagnostic.ts';
import { formatTemplate, REJECTION_MESSAGE } from '../../shapes/table.ts';
import { quoteString } from '../../syntax/words.ts';
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import { showType } from '../types/show.ts';
import { resolveTerm } from '../types/type.ts';
import { OPTION_HINT } from './hints.ts';
import type { CheckError, ErrorMessage, ErrorFormatters } from './type-error.ts';

type ShapeErrorKind = 'invalid-argument' | 'hidden-shape' | 'interceptable-argument';

function formatRejection({ command, type, hint }: CheckError<ShapeErrorKind>): {
  message: string;
  hint: string;
} {
  const found = showType(type);
  return {
    message: formatTemplate(REJECTION_MESSAGE, command, found),
    hint: formatTemplate(hint, command, found),
  };
}

/** Program names are short, and often within one edit of a builtin's name: `git`, `tar`, `tail`. */
const MIN_MISSPELLING_LENGTH = 5;

function getMisspelledBuiltinNote({ command }: CheckError<'invalid-argument'>): string | undefined {
  const nearest =
    command.length < MIN_MISSPELLING_LENGTH ? undefined : findNearestName(command, BUILTINS.keys());
  if (nearest === undefined || nearest === command) return undefined;
  return `\`${command}\` is not bound, so it is treated as an external command; did you mean \`${nearest}\`?`;
}

/** Matches a block that is written like text for another program: `{}`, `{{.Id}}`, `{{ .Id }}`, `{.items}`, `{a,b}`. */
const BRACED_TEXT = /^\{(?:\}|\{.*\}\}|[^\s|].*\})$/;

function explainBracedText({ span, command }: CheckError<'invalid-argument'>): ErrorMessage {
  const text = getSourceText(span);
  const replacement = quoteString(text);
  const isBraceExpansion = /^\{[\w./-]*(?:,|\.\.)[\w.,/-]*\}$/.test(text);
  return {
    code: 'T0057',
    message: `cannot pass a block to external command '${command}': quote this word`,
    label: 'unquoted braces start a block',
    note: isBraceExpansion
      ? 'ral has no brace expansion: write each argument, or use `glob` or `range`'
      : undefined,
    hint: `to pass it as text, write \`${replacement}\``,
    fix: createReplacementFix(span, replacement),
  };
}

function getArgumentFix({ span, type }: CheckError<'invalid-argument'>): Fix | undefined {
  return resolveTerm(type).kind === 'List'
    ? { title: 'Spread the list', span, replacement: `...${getSourceText(span)}` }
    : undefined;
}

const MAX_OPTION_LENGTH = 32;
const PATTERN_OPTION =
  /\s(?:-i?(?:name|path|regex|wholename)|--(?:include|exclude|glob|ignore|list|match)[\w-]*)\s+$/;
const PATTERN_COMMANDS = /^(?:expr|tr)$/;

function explainWildcard({ span, command }: CheckError<'wildcard'>): ErrorMessage {
  const text = getSourceText(span);
  const quoted = quoteString(text);
  const expanded = `...!{glob ${quoted}}`;
  // The program expands the value of an option, a URL or a remote path itself.
  const precedingText = span.file.text.slice(Math.max(0, span.start - MAX_OPTION_LENGTH), span.start);
  const isOptionOrAddress = /^-|[=:]/.test(text);
  const isForProgram =
    isOptionOrAddress || PATTERN_OPTION.test(precedingText) || PATTERN_COMMANDS.test(command);
  return {
    code: 'T0142',
    message: `ral does not expand \`*\`, so '${command}' would receive \`${text}\` as written`,
    hint: isOptionOrAddress
      ? `write \`${quoted}\` to pass the text`
      : `write \`${expanded}\` for the files that match, or \`${quoted}\` to pass the text`,
    fix: createReplacementFix(span, isForProgram ? quoted : expanded),
  };
}

export const SHAPE_FORMATTERS: ErrorFormatters<
  ShapeErrorKind | 'option-argument' | 'unit-as-text' | 'wildcard' | 'shell-builtin'
> = {
  'invalid-argument': (error) =>
    BRACED_TEXT.test(getSourceText(error.span))
      ? explainBracedText(error)
      : {
          code: 'T0057',
          ...formatRejection(error),
          label: 'each argument of an external command is one string',
          note: getMisspelledBuiltinNote(error),
          fix: getArgumentFix(error),
        },

  'option-argument': ({ command }) => ({
    code: 'W0122',
    message: `'${command}' would receive this Option with its tag, as "\`just …" or "\`none"`,
    hint: OPTION_HINT,
  }),

  wildcard: explainWildcard,

  'shell-builtin': ({ name, hint, mayBeHandled }) => ({
    code: mayBeHandled ? 'W0102' : 'T0143',
    message: `\`${name}\` is built into other shells; ral would look for a program of that name`,
    note: `if you have such a program, write \`^${name}\``,
    hint,
  }),

  'unit-as-text': ({ usage }) => ({
    code: 'T0057',
    message: `cannot use Unit ${TEXT_USAGES[usage]}`,
    label: 'this has type Unit',
    hint: UNIT_HINT,
  }),

  'hidden-shape': (error) => ({
    code: 'W0120',
    ...formatRejection(error),
    label: `this call supplies ${showType(error.type)}`,
    related: [{ span: error.external, text: `\`${error.command}\` receives it here` }],
    note: "the parameter's type is polymorphic, so the value is rejected only at run time",
  }),

  'interceptable-argument': (error) => ({
    code: 'W0121',
    ...formatRejection(error),
    label: 'rejected unless a handler intercepts this call',
    note: 'a handler accepts any argument, and one may be installed when this runs, so the check is made at run time',
  }),
};
