/** Renames a binding. A rename that could change what a program does fails with the reason. */
import {
  LSPErrorCodes,
  ResponseError,
  type Range,
  type RenameParams,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { isName, RESERVED_WORDS } from '../syntax/words.ts';
import { toRange } from './positions.ts';
import { findReferences, type References } from './references.ts';
import { findNameConflict } from './rename-conflicts.ts';
import { findDynamicRead, findRenameRestriction } from './rename-restrictions.ts';
import { findOccurrencesAt } from './name-index.ts';
import { getResolveOptions, type Analysis } from './workspace.ts';

export function prepareRename(analysis: Analysis, offset: number, rootDirectories: readonly string[]): Range {
  const references = findRenameTarget(analysis, offset, rootDirectories);
  return toRange(findOccurrencesAt(references, analysis.file, offset)[0]!.span);
}

export function renameBinding(
  analysis: Analysis,
  offset: number,
  rootDirectories: readonly string[],
  { newName }: RenameParams,
): WorkspaceEdit {
  const { sources } = analysis;
  const references = findRenameTarget(analysis, offset, rootDirectories);
  const changes: NonNullable<WorkspaceEdit['changes']> = {};
  if (newName === references.name) return { changes };
  const reason =
    findNameError(newName) ??
    findDynamicRead(references, newName) ??
    findNameConflict(references, newName, getResolveOptions(sources));
  if (reason) rejectRequest(`cannot rename \`${references.name}\` to \`${newName}\`: ${reason}`);
  for (const { span } of references.occurrences)
    (changes[sources.getUri(span.file)] ??= []).push({ range: toRange(span), newText: newName });
  return { changes };
}

function findRenameTarget(
  analysis: Analysis,
  offset: number,
  rootDirectories: readonly string[],
): References {
  const references = findReferences(analysis, offset, rootDirectories);
  if (!references) rejectRequest('only a name that a `let`, a parameter or a pattern binds can be renamed');
  const reason = findRenameRestriction(references);
  if (reason) rejectRequest(`cannot rename \`${references.name}\`: ${reason}`);
  return references;
}

function findNameError(name: string): string | undefined {
  if (!isName(name)) return 'a name starts with a letter or `_`, followed by letters, digits, `_` and `-`';
  if (RESERVED_WORDS.has(name)) return 'it is a reserved word';
  if (name === '_') return '`_` binds no name';
  return name.endsWith('-') ? 'a `$name` reference excludes a trailing `-`' : undefined;
}

function rejectRequest(message: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, message);
}
