import type { Chapter } from '../entry.ts';
import { ANNOTATIONS } from './annotations.ts';
import { CALLS } from './calls.ts';
import { IMPORTS } from './imports.ts';
import { SILENT_ERRORS } from './silent-errors.ts';
import { NAMES } from './names.ts';
import { SYNTAX } from './syntax.ts';
import { TYPES } from './types.ts';
import { WARNINGS } from './warnings.ts';

/** In the order of the manual. */
export const CHAPTERS: readonly Chapter[] = [
  SYNTAX,
  TYPES,
  ANNOTATIONS,
  CALLS,
  NAMES,
  IMPORTS,
  SILENT_ERRORS,
  WARNINGS,
];
