/** Finds the conflicts of a new name, by resolving the renamed programs and comparing them with the originals. */
import type { Module } from '../check/core.ts';
import { isPublicName } from '../check/nodes.ts';
import type { ResolveOptions } from '../check/resolve/index.ts';
import { isError, type SourceFile, type Span } from '../syntax/diagnostic.ts';
import type { NameTarget, Occurrence } from './name-index.ts';
import { formatLocation } from './positions.ts';
import {
  getSpanKey,
  indexProgram,
  isDeclaredBy,
  listAffectedPrograms,
  type IndexedProgram,
  type References,
} from './references.ts';
import { describeEscape } from './rename-restrictions.ts';
import { getVisibleBinders } from './visible-binders.ts';

const TARGET_DESCRIPTIONS: Record<NameTarget, string> = {
  builtin: 'the library function',
  ambient: 'the predefined variable',
  command: 'a command',
  dynamic: 'a binding that is loaded at run time',
  undefined: 'no binding',
};

export function findNameConflict(
  references: References,
  newName: string,
  options: ResolveOptions,
): string | undefined {
  const edit = new RenameEdit(references, newName);
  const readModule: ResolveOptions['readModule'] = (from, specifier) => {
    const file = options.readModule?.(from, specifier);
    return file && edit.mapFile(file);
  };
  for (const program of listAffectedPrograms(references)) {
    const renamed = indexProgram(edit.mapFile(program.file), { ...options, readModule });
    const conflict =
      findShadowing(program, references, newName) ??
      findNewError(program, renamed, edit) ??
      findChangedTarget(program, renamed, edit) ??
      findLostBinding(program, renamed, newName) ??
      findAddedKey(program, renamed);
    if (conflict) return conflict;
  }
  return undefined;
}

/** Maps files and source locations to their state after the rename. */
class RenameEdit {
  readonly #files = new Map<SourceFile, { readonly renamed: SourceFile; readonly spans: readonly Span[] }>();

  constructor(
    { occurrences }: References,
    private readonly newName: string,
  ) {
    const allSpans = occurrences.map(({ span }) => span);
    for (const file of new Set(allSpans.map((span) => span.file))) {
      const spans = allSpans.filter((span) => span.file === file);
      const unchangedParts = [...spans, undefined].map((span, index) =>
        file.text.slice(spans[index - 1]?.end, span?.start),
      );
      this.#files.set(file, { renamed: { ...file, text: unchangedParts.join(newName) }, spans });
    }
  }

  mapFile(file: SourceFile): SourceFile {
    return this.#files.get(file)?.renamed ?? file;
  }

  /** Returns the key of the location to which the start of `span` moves. */
  mapSpanKey(span: Span): string {
    let { start } = span;
    for (const edited of this.#files.get(span.file)?.spans ?? []) {
      if (edited.end > span.start) break;
      start += this.newName.length - (edited.end - edited.start);
    }
    return getSpanKey({ ...span, start });
  }
}

/** Shadowing is a conflict even if no reference is affected yet. */
function findShadowing(program: IndexedProgram, references: References, newName: string): string | undefined {
  for (const { name, span, target, isDeclaration } of program.occurrences) {
    if (!isDeclaration || typeof target === 'string') continue;
    const isRenamed = isDeclaredBy(references, target);
    if (!isRenamed && name !== newName) continue;
    const module = program.modules.find(({ file }) => file === span.file)!;
    const other = getVisibleBinders(module, span.start).get(isRenamed ? newName : references.name);
    if (other && isRenamed) return `it would shadow the binding at ${formatLocation(other.span)}`;
    if (other && isDeclaredBy(references, other))
      return `it would be shadowed by the binding at ${formatLocation(span)}`;
  }
  return undefined;
}

function findChangedTarget(
  program: IndexedProgram,
  renamed: IndexedProgram,
  edit: RenameEdit,
): string | undefined {
  const getTargetKey = ({ name, target }: Occurrence, getKey: (span: Span) => string): string =>
    typeof target === 'string' ? `${target} ${name}` : getKey(target.span);
  for (const [index, before] of program.occurrences.entries()) {
    const after = renamed.occurrences[index];
    const isAligned = after && getSpanKey(after.span) === edit.mapSpanKey(before.span);
    if (
      isAligned &&
      getTargetKey(after, getSpanKey) === getTargetKey(before, (span) => edit.mapSpanKey(span))
    )
      continue;
    const subject = `\`${before.name}\` at ${formatLocation(before.span)}`;
    return isAligned
      ? `${subject} would refer to ${describeTarget(after)} instead of ${describeTarget(before)}`
      : `the meaning of ${subject} would change`;
  }
  return undefined;
}

function describeTarget({ name, target }: Occurrence): string {
  if (target === 'builtin' || target === 'ambient') return `${TARGET_DESCRIPTIONS[target]} \`${name}\``;
  return typeof target === 'string'
    ? TARGET_DESCRIPTIONS[target]
    : `the binding at ${formatLocation(target.span)}`;
}

function findNewError(
  program: IndexedProgram,
  renamed: IndexedProgram,
  edit: RenameEdit,
): string | undefined {
  const knownKeys = new Set(program.diagnostics.filter(isError).map(({ span }) => edit.mapSpanKey(span)));
  const error = renamed.diagnostics.filter(isError).find(({ span }) => !knownKeys.has(getSpanKey(span)));
  return error && `it would cause an error at ${formatLocation(error.span)}: ${error.message}`;
}

/** A file's top-level bindings include those of the files that it sources. */
function findLostBinding(
  program: IndexedProgram,
  renamed: IndexedProgram,
  newName: string,
): string | undefined {
  const module = program.modules.find(
    ({ bindings }, index) => bindings.length > renamed.modules[index]!.bindings.length,
  );
  return module && `${module.file.path} already has a top-level binding \`${newName}\``;
}

/** A private or shadowed binding may become a key of a module's map under its new name. */
function findAddedKey(program: IndexedProgram, renamed: IndexedProgram): string | undefined {
  const countKeys = ({ bindings }: Module): number =>
    bindings.filter(({ name }) => isPublicName(name)).length;
  const escape = [...program.escapes].find(
    ([module]) => countKeys(module) !== countKeys(renamed.modules[program.modules.indexOf(module)]!),
  );
  return escape && describeEscape(escape);
}
