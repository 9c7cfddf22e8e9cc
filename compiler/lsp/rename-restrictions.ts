/** Finds the reasons why the known occurrences of a binding may be incomplete, or may not be edited. */
import { basename, dirname, resolve } from 'node:path';
import { toJavaScriptName } from '../bindings/bindings.ts';
import type { Module } from '../check/core.ts';
import { isPublicName } from '../check/nodes.ts';
import { readFileSnapshot } from '../driver/file-snapshots.ts';
import { getRealPath } from '../link/packages.ts';
import type { Span } from '../syntax/diagnostic.ts';
import { isSyntaxError } from '../syntax/errors.ts';
import { formatLocation } from './positions.ts';
import { isDeclaredBy, listAffectedPrograms, type References } from './references.ts';

/** Returns the reason why the binding cannot be renamed, whatever the new name is. */
export function findRenameRestriction(references: References): string | undefined {
  return (
    findReadOnlyFile(references) ??
    findSyntaxError(references) ??
    findDynamicSource(references) ??
    findDynamicRead(references, references.name) ??
    findEscape(references) ??
    findHostImport(references)
  );
}

/** Finds a read of `name` from a file that is loaded at run time, which may be the one that exports the binding. */
export function findDynamicRead(references: References, name: string): string | undefined {
  if (listExportingModules(references).length === 0) return undefined;
  const occurrence = references.programs
    .flatMap(({ occurrences }) => occurrences)
    .find((candidate) => candidate.name === name && candidate.target === 'dynamic');
  return (
    occurrence &&
    `${formatLocation(occurrence.span)} reads \`${name}\` from a file that is loaded at run time, which may be this one`
  );
}

export function describeEscape([{ file }, span]: readonly [Module, Span]): string {
  return `the whole map of ${basename(file.path)} is used at ${formatLocation(span)}, so its keys must not change`;
}

function findEscape(references: References): string | undefined {
  const escape = references.programs
    .flatMap(({ escapes }) => [...escapes])
    .find(([module]) => isExportedBy(module, references));
  return escape && isPublicName(references.name) ? describeEscape(escape) : undefined;
}

function findReadOnlyFile({ occurrences, workspaceFiles }: References): string | undefined {
  for (const file of new Set(occurrences.map(({ span }) => span.file))) {
    if (getRealPath(file.path).split('/').includes('node_modules'))
      return `it occurs in ${file.path}, which belongs to an installed package`;
    if (!workspaceFiles.has(file)) return `it occurs in ${file.path}, which is outside the workspace`;
  }
  return undefined;
}

/** The parser skips a statement with a syntax error, so a reference in it is not found. */
function findSyntaxError(references: References): string | undefined {
  const error = listAffectedPrograms(references)
    .flatMap(({ diagnostics }) => diagnostics)
    .find((diagnostic) => isSyntaxError(diagnostic) && diagnostic.span.file.text.includes(references.name));
  return error && `the syntax error at ${formatLocation(error.span)} may hide a reference`;
}

function findDynamicSource(references: References): string | undefined {
  const load = references.programs
    .flatMap(({ loads }) => loads)
    .find(
      ({ scope, getVisibleBindings }) =>
        scope && getVisibleBindings().some(({ binder }) => isDeclaredBy(references, binder)),
    );
  return (
    load &&
    `the \`source\` at ${formatLocation(load.span)} loads a file at run time, which may read or rebind it`
  );
}

/** Finds a JavaScript or TypeScript file that has the path of an exporting module, and the export's name. */
function findHostImport(references: References): string | undefined {
  const modulePaths = new Set(listExportingModules(references).map(({ file }) => getRealPath(file.path)));
  if (!isPublicName(references.name) || modulePaths.size === 0) return undefined;
  const exportName = toJavaScriptName(references.name);
  const importerPath = references.hostPaths.find((path) => {
    const text = readFileSnapshot(path).file?.bytes.toString() ?? '';
    const specifiers = text.match(/(?<=['"`])\.\.?\/[^'"`\n]*\.ral(?=['"`])/g) ?? [];
    return (
      specifiers.some((specifier) => modulePaths.has(getRealPath(resolve(dirname(path), specifier)))) &&
      text.split(/[^\w$]+/).includes(exportName)
    );
  });
  return (
    importerPath && `${importerPath} imports its module and uses \`${exportName}\`; rename it there first`
  );
}

function listExportingModules(references: References): Module[] {
  return references.programs.flatMap(({ modules }) =>
    modules.filter((module) => isExportedBy(module, references)),
  );
}

function isExportedBy({ bindings }: Module, references: References): boolean {
  return bindings.some((binder) => isDeclaredBy(references, binder));
}
