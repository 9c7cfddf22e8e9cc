import type { Diagnostic } from '../../syntax/diagnostic.ts';
import { ANNOTATION_FORMATTERS } from './annotations.ts';
import { BRANCH_FORMATTERS } from './branches.ts';
import { CALL_FORMATTERS } from './calls.ts';
import { JAVASCRIPT_FORMATTERS } from './imports.ts';
import { INDEXING_FORMATTERS } from './indexing.ts';
import { explainLaterEdition } from './later-edition.ts';
import { LOST_DATA_FORMATTERS } from './lost-data.ts';
import { LOST_RESULT_FORMATTERS } from './lost-results.ts';
import { OPERAND_FORMATTERS } from './operands.ts';
import { MISMATCH_FORMATTERS } from './mismatches.ts';
import type { CheckError, CheckErrorKind, ErrorFormatters } from './type-error.ts';
import { SHAPE_FORMATTERS } from './shapes.ts';

const FORMATTERS: ErrorFormatters<CheckErrorKind> = {
  ...ANNOTATION_FORMATTERS,
  ...JAVASCRIPT_FORMATTERS,
  ...MISMATCH_FORMATTERS,
  ...CALL_FORMATTERS,
  ...BRANCH_FORMATTERS,
  ...INDEXING_FORMATTERS,
  ...SHAPE_FORMATTERS,
  ...OPERAND_FORMATTERS,
  ...LOST_RESULT_FORMATTERS,
  ...LOST_DATA_FORMATTERS,
};

export function createDiagnostic<Kind extends CheckErrorKind>(error: CheckError<Kind>): Diagnostic {
  const message = { ...FORMATTERS[error.kind as Kind](error), ...explainLaterEdition(error as CheckError) };
  return { severity: message.code.startsWith('W') ? 'warning' : 'error', span: error.span, ...message };
}
