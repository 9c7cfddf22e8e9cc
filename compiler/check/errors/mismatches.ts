/** Messages for unification failures and type size limits. */
import { MAX_SPREAD_FIELDS } from '../types/rows.ts';
import { SCHEME_LIMITS } from '../types/schemes.ts';
import { TypePrinter } from '../types/show.ts';
import { resolveTerm, type Type } from '../types/type.ts';
import { MAX_UNIFICATION_DEPTH, type UnificationError } from '../types/unify.ts';
import { getTypeView } from '../types/view.ts';
import { getMismatchHint } from './hints.ts';
import { formatCount, describeType, formatFieldNames, formatTagNames } from './message-format.ts';
import type { CheckError, Reason, ErrorMessage, ErrorFormatters } from './type-error.ts';
import { explainReason } from './reasons.ts';

/** The rules that unify with the expected type on the left, which decides between T0020 and T0021. */
const EXPECTED_ON_THE_LEFT: readonly Reason['kind'][] = ['argument', 'operand', 'arms'];
const COMPUTATION_SORTS: readonly string[] = ['arrow', 'returner'];

export const MISMATCH_FORMATTERS: ErrorFormatters<'mismatch' | 'too-large' | 'too-many-fields'> = {
  mismatch: formatMismatch,
  'too-large': ({ name }) => ({
    code: 'T0110',
    message: `the type of \`${name}\` is too large`,
    note: `a polymorphic type may have at most ${SCHEME_LIMITS.size} nodes, nested ${SCHEME_LIMITS.depth} deep; checking stopped here`,
    hint: 'a type that contains two copies of the previous one doubles at each `let`: store such data in a list',
  }),
  'too-many-fields': () => ({
    code: 'T0110',
    message: 'the types of the records created by spreads are too large',
    note: `together they may have at most ${MAX_SPREAD_FIELDS} fields; checking stopped here`,
    hint: 'for thousands of fields, use a map with computed keys, as in `[...$m, $key: 1]`',
  }),
};

function formatMismatch(error: CheckError<'mismatch'>): ErrorMessage {
  const { found, expected, cause, reason } = error;
  const printer = new TypePrinter();
  const label = `expected ${printer.show(expected)}, found ${printer.show(found)}`;
  const { headline, note, hint, related } = explainReason(reason, describeType(expected, printer));
  const mismatchHint = getMismatchHint(error);
  const isOutermost = cause.kind === 'constructors' && cause.found === resolveTerm(found);
  return {
    code: getMismatchCode(cause, reason),
    message: `${headline}: ${describeArityMismatch(error) ?? describeDifference(cause, printer)}`,
    label: isOutermost ? `this is ${describeType(found, printer)}` : label,
    related: related && [related],
    note,
    hint: mismatchHint?.hint ?? hint,
    fix: mismatchHint?.fix,
  };
}

function getMismatchCode(
  { kind, found, inResult, missing, unexpected }: UnificationError,
  reason: Reason,
): string {
  if (kind === 'cyclic-row') return 'T0002';
  if (kind === 'too-deep') return 'T0003';
  if (inResult || COMPUTATION_SORTS.includes(found.kind)) return 'T0011';
  if (kind === 'constructors') return 'T0010';
  const absentOnTheRight = EXPECTED_ON_THE_LEFT.includes(reason.kind) ? missing : unexpected;
  return absentOnTheRight.length > 0 ? 'T0021' : 'T0020';
}

/** Returns the message for a block with too few or too many parameters. */
function describeArityMismatch({ found, expected, cause }: CheckError<'mismatch'>): string | undefined {
  const [foundView, expectedView] = [found, expected].map((type) => getTypeView(type as Type));
  if (
    !COMPUTATION_SORTS.includes(cause.found.kind) ||
    foundView?.kind !== 'Thunk' ||
    expectedView?.kind !== 'Thunk'
  )
    return undefined;
  const [foundArity, expectedArity] = [foundView.parameters.length, expectedView.parameters.length];
  return foundArity === expectedArity
    ? undefined
    : `expected a block with ${formatCount(expectedArity, 'parameter')}, found one with ${foundArity || 'none'}`;
}

function describeDifference(cause: UnificationError, printer: TypePrinter): string {
  const { found, expected, missing, unexpected, label } = cause;
  const labelSuffix = label === undefined ? '' : ` in \`${label}\``;
  switch (cause.kind) {
    case 'constructors':
      return `expected ${describeType(expected, printer)}${labelSuffix}, found ${describeType(found, printer)}`;
    case 'cyclic-row':
      return `a ${found.kind.toLowerCase()} would have to contain itself`;
    case 'too-deep':
      return `the types are nested more than ${MAX_UNIFICATION_DEPTH} deep`;
    case 'labels': {
      const [noun, formatLabels] =
        found.kind === 'Record' ? ['field', formatFieldNames] : ['tag', formatTagNames];
      const describeLabels = (adjective: string, labels: readonly string[]): string[] =>
        labels.length === 0
          ? []
          : [`${adjective} ${noun}${labels.length > 1 ? 's' : ''} ${formatLabels(labels)}`];
      return (
        [...describeLabels('missing', missing), ...describeLabels('unexpected', unexpected)].join('; ') +
        (labelSuffix && `, in the value of \`${label}\``)
      );
    }
  }
}
