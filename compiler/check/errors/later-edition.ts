/** Explains the type errors that a program for a later edition of ral causes. */
import { describeLaterFeature } from '../../syntax/later-edition.ts';
import type { Computation, Value } from '../core.ts';
import { GRANT_HINT, LATER_NAME_HINTS } from '../resolve/later-edition.ts';
import { getFields } from '../types/rows.ts';
import { resolveTerm, type Term } from '../types/type.ts';
import type { CheckError, ErrorMessage } from './type-error.ts';

/** Replaces the note, the hint and the fix of the error. */
type Explanation = Pick<ErrorMessage, 'note' | 'hint' | 'fix'>;

interface LaterLabel {
  readonly label: string;
  /** Labels that identify ralc's type. */
  readonly knownLabels: readonly string[];
  readonly feature: string;
  readonly hint: string;
}

/** Matches the text before the operand of the spread in `[:, ...$map]`, which parses as a list. */
const MAP_MARKER = /\[\s*:,\s*(?:\.{3})?$/;

const ERROR_FIELDS = ['cmd', 'line', 'col'];
const REPORT_FIELDS = ['status', 'value', 'children'];

const LATER_LABELS: readonly LaterLabel[] = [
  { label: 'frame', knownLabels: ERROR_FIELDS, feature: 'the error field `frame`', hint: 'read `cmd`' },
  {
    label: 'site',
    knownLabels: ERROR_FIELDS,
    feature: 'the error field `site`',
    hint: 'read `line` and `col`',
  },
  {
    label: 'outcome',
    knownLabels: REPORT_FIELDS,
    feature: 'the audit field `outcome`',
    hint: 'test `status`, and then read `value` or `error`',
  },
  { label: 'trail', knownLabels: REPORT_FIELDS, feature: 'the audit field `trail`', hint: 'read `children`' },
  { label: 'some', knownLabels: ['just'], feature: 'the option tag `some', hint: 'write `just' },
];

/** Builtins of the later edition that are also common programs, so that a call alone gets no warning. */
const PROGRAM_HINTS: ReadonlyMap<string, string> = new Map([
  ['env', 'write `$ENV`; here `env` is the program'],
  ['nproc', 'write `$NPROC`; here `nproc` is the program'],
]);

function createExplanation(feature: string, hint: string): Explanation {
  return { note: describeLaterFeature(feature), hint, fix: undefined };
}

export function explainLaterEdition(error: CheckError): Explanation | undefined {
  switch (error.kind) {
    case 'mismatch':
      return explainMismatch(error);
    case 'no-field':
      return explainLabels([error.label], listLabels(error.type));
    case 'impossible-tag':
      return explainLabels([error.tag], listLabels(error.type));
    case 'unmatched-tags':
      return explainLabels(error.matched, error.tags) ?? explainLabels(error.tags, error.matched);
    case 'invalid-argument': {
      const hint = LATER_NAME_HINTS.get(error.command);
      return hint === undefined ? undefined : createExplanation(`the builtin \`${error.command}\``, hint);
    }
    default:
      return undefined;
  }
}

/** Explains a type error about the output of `origin`, if the later edition has a builtin of its name. */
export function explainLaterBuiltin(origin: Value | Computation): Explanation | undefined {
  if (origin.kind !== 'command') return undefined;
  const { text } = origin.head;
  const hint = LATER_NAME_HINTS.get(text) ?? (origin.args.length === 0 ? PROGRAM_HINTS.get(text) : undefined);
  return hint === undefined ? undefined : createExplanation(`the builtin \`${text}\``, hint);
}

function explainMismatch({ cause, reason, span }: CheckError<'mismatch'>): Explanation | undefined {
  if (cause.kind === 'labels') {
    const [found, expected] = [listLabels(cause.found), listLabels(cause.expected)];
    return explainLabels(cause.unexpected, expected) ?? explainLabels(cause.missing, found);
  }
  if (reason.kind === 'option' && reason.form === 'grant' && cause.found.kind === 'Variant')
    return createExplanation('a tag in a grant', GRANT_HINT);
  if (
    reason.kind === 'list-spread' &&
    MAP_MARKER.test(span.file.text.slice(Math.max(span.start - 40, 0), span.start))
  )
    return createExplanation('the map literal `[:, …]`', 'merge maps with `union $a $b`');
  if (reason.kind !== 'argument' || cause.found.kind !== 'String') return undefined;
  const { callee, args } = reason.call;
  if (callee.kind !== 'builtin') return undefined;
  const { name, parameters, laterTitleHint } = callee.builtin;
  return laterTitleHint !== undefined && args.length === parameters.length + 1
    ? createExplanation(`the title of \`${name}\``, laterTitleHint)
    : undefined;
}

function explainLabels(usedLabels: readonly string[], labels: readonly string[]): Explanation | undefined {
  const match = LATER_LABELS.find(
    ({ label, knownLabels }) =>
      usedLabels.includes(label) && knownLabels.every((known) => labels.includes(known)),
  );
  return match && createExplanation(match.feature, match.hint);
}

function listLabels(term: Term): string[] {
  const type = resolveTerm(term);
  return type.kind === 'Record' || type.kind === 'Variant' ? [...getFields(type.parts[0]).keys()] : [];
}
