/** Finds the occurrences of a binding in every program of the workspace. */
import type { Location, ReferenceParams } from 'vscode-languageserver';
import type { Binder } from '../check/core.ts';
import { resolveNames, type ResolveOptions } from '../check/resolve/index.ts';
import { getChildren } from '../check/tree.ts';
import type { Diagnostic, SourceFile, Span } from '../syntax/diagnostic.ts';
import {
  createNameIndex,
  findOccurrencesAt,
  getBinder,
  type NameIndex,
  type Occurrence,
} from './name-index.ts';
import { toLocation } from './positions.ts';
import { getDeclaredBinders } from './visible-binders.ts';
import { listWorkspaceFiles } from './workspace-files.ts';
import { getResolveOptions, type Analysis } from './workspace.ts';

export interface IndexedProgram extends NameIndex {
  readonly file: SourceFile;
  readonly diagnostics: readonly Diagnostic[];
}

export interface References {
  readonly name: string;
  /** One for each source location, file by file and in source order. */
  readonly occurrences: readonly Occurrence[];
  /**
   * The keys of the declarations. There are several if a sourced file reads a name that each of its callers
   * binds.
   */
  readonly declarationKeys: ReadonlySet<string>;
  /** The programs that were searched. */
  readonly programs: readonly IndexedProgram[];
  /** The open files and the workspace's ral files. */
  readonly workspaceFiles: ReadonlySet<SourceFile>;
  readonly hostPaths: readonly string[];
}

export function getReferenceLocations(
  analysis: Analysis,
  offset: number,
  rootDirectories: readonly string[],
  { context }: ReferenceParams,
): Location[] | undefined {
  return findReferences(analysis, offset, rootDirectories)
    ?.occurrences.filter(({ isDeclaration }) => context.includeDeclaration || !isDeclaration)
    .map(({ span }) => toLocation(analysis, span));
}

/** Returns undefined unless the name at `offset` declares or references a binding. */
export function findReferences(
  { sources, file }: Analysis,
  offset: number,
  rootDirectories: readonly string[],
): References | undefined {
  const options = getResolveOptions(sources);
  const program = indexProgram(file, options);
  if (findOccurrencesAt(program, file, offset).length === 0) return undefined;
  const local = collectOccurrences([program], file, offset);
  if (local && isLocal(program, local)) return { ...local, workspaceFiles: new Set([file]), hostPaths: [] };

  const { ralPaths, hostPaths } = listWorkspaceFiles(rootDirectories, file);
  const workspaceFiles = new Set([
    ...sources.openFilesByUri.values(),
    ...ralPaths.flatMap((path) => sources.readFile(path) ?? []),
  ]);
  const programs = [...workspaceFiles].map((entry) =>
    entry === file ? program : indexProgram(entry, options),
  );
  const found = collectOccurrences(omitSourcedFiles(programs), file, offset);
  return found && { ...found, workspaceFiles, hostPaths };
}

export function indexProgram(file: SourceFile, options: ResolveOptions): IndexedProgram {
  const { program, diagnostics } = resolveNames(file, options);
  return { ...createNameIndex(program), file, diagnostics };
}

/** Identifies a source location across programs. */
export function getSpanKey({ file, start }: Span): string {
  return `${start} ${file.path}`;
}

export function isDeclaredBy({ declarationKeys }: Matches, { span }: Binder): boolean {
  return declarationKeys.has(getSpanKey(span));
}

/** Returns the programs that link a file in which the binding occurs. */
export function listAffectedPrograms({ programs, occurrences }: References): IndexedProgram[] {
  const files = new Set(occurrences.map(({ span }) => span.file));
  return programs.filter(({ modules }) => modules.some(({ file }) => files.has(file)));
}

type Matches = Omit<References, 'workspaceFiles' | 'hostPaths'>;

/** Whether no other program can reference the binding, under any name. */
function isLocal({ file, modules }: IndexedProgram, matches: Matches): boolean {
  const topLevelBinders = getChildren(modules[0]!.body).flatMap(getDeclaredBinders);
  return (
    matches.occurrences.every(({ span }) => span.file === file) &&
    !topLevelBinders.some((binder) => isDeclaredBy(matches, binder))
  );
}

/** A sourced file is searched only as a part of its callers, which bind its free names. */
function omitSourcedFiles(programs: readonly IndexedProgram[]): IndexedProgram[] {
  const remaining = new Set(programs);
  const programsByFile = new Map(programs.map((program) => [program.file, program]));
  // An omitted program omits no other, so one file of a cycle remains.
  for (const { file, loads } of remaining) {
    for (const { form, module } of loads) {
      const sourced = form === 'source' && module && module.file !== file && programsByFile.get(module.file);
      if (sourced) remaining.delete(sourced);
    }
  }
  return [...remaining];
}

function collectOccurrences(
  programs: readonly IndexedProgram[],
  file: SourceFile,
  offset: number,
): Matches | undefined {
  const selected = programs.flatMap((program) => findOccurrencesAt(program, file, offset)).find(getBinder);
  if (!selected) return undefined;
  const { name } = selected;
  const candidates = programs.flatMap(({ occurrences }) =>
    occurrences.filter((occurrence) => occurrence.name === name && getBinder(occurrence)),
  );
  const declarationKeys = new Set<string>();
  const matches = new Map([[getSpanKey(selected.span), selected]]);
  // Alternately adds the declarations of the matches and the occurrences of those, up to a fixed point.
  for (let previousSize = 0; previousSize < matches.size + declarationKeys.size;) {
    previousSize = matches.size + declarationKeys.size;
    for (const occurrence of candidates) {
      const key = getSpanKey(occurrence.span);
      const declarationKey = getSpanKey(getBinder(occurrence)!.span);
      if (!matches.has(key) && !declarationKeys.has(declarationKey)) continue;
      matches.set(key, occurrence);
      declarationKeys.add(declarationKey);
    }
  }
  const occurrences = [...matches.values()].sort(
    ({ span: a }, { span: b }) => a.file.path.localeCompare(b.file.path) || a.start - b.start,
  );
  return { name, occurrences, declarationKeys, programs };
}
