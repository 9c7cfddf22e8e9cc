/** Lists each name that is written in a program, with what it resolves to. */
import type { Binder, Load, Module, Program } from '../check/core.ts';
import { listNodes, type Node } from '../check/tree.ts';
import { getSourceText, type SourceFile, type Span } from '../syntax/diagnostic.ts';
import { findMember, findModuleUses, type MemberAccess } from './module-values.ts';

/** What a name without a binder resolves to. `dynamic` is a binding in a file that is loaded at run time. */
export type NameTarget = 'builtin' | 'ambient' | 'command' | 'dynamic' | 'undefined';

export interface Occurrence {
  readonly name: string;
  /** The name alone, without `$`, parentheses or quotes. */
  readonly span: Span;
  readonly target: Binder | NameTarget;
  readonly isDeclaration?: true;
}

export interface NameIndex {
  /** The entry, and each module that it links. A file has one module for each `source` of it. */
  readonly modules: readonly Module[];
  readonly loads: readonly Load[];
  /** Module by module, in the source order of their nodes. */
  readonly occurrences: readonly Occurrence[];
  /** See `ModuleUses`. */
  readonly escapes: ReadonlyMap<Module, Span>;
}

export function createNameIndex({ entry, used }: Program): NameIndex {
  const modules = [entry, ...used];
  const unreadNodes = modules.map(({ body }) => body);
  const nodes: Node[] = [];
  for (const module of modules) {
    for (const node of listNodes(module.body).sort((a, b) => a.span.start - b.span.start)) {
      nodes.push(node);
      if (node.kind === 'load' && node.form === 'source' && node.module) modules.push(node.module);
    }
  }
  const { accesses, escapes } = findModuleUses(nodes, unreadNodes);
  const occurrences = nodes.flatMap((node) => {
    const access = accesses.get(node);
    return [...(access ? [createMemberOccurrence(access)] : []), ...listOwnOccurrences(node)];
  });
  return { modules, loads: nodes.filter((node) => node.kind === 'load'), occurrences, escapes };
}

/** Returns the occurrences under the cursor, which may be on the `$` or immediately after the name. */
export function findOccurrencesAt(
  { occurrences }: Pick<NameIndex, 'occurrences'>,
  file: SourceFile,
  offset: number,
): Occurrence[] {
  const nameOffset = offset + (/^\$\(?/.exec(file.text.slice(offset, offset + 2))?.[0].length ?? 0);
  return occurrences.filter(
    ({ span }) => span.file === file && span.start <= nameOffset && nameOffset <= span.end,
  );
}

export function getBinder({ target }: Occurrence): Binder | undefined {
  return typeof target === 'object' ? target : undefined;
}

function createMemberOccurrence({ span, key, module }: MemberAccess): Occurrence {
  return createOccurrence(
    key,
    span,
    module === 'dynamic' ? module : (findMember(module, key) ?? 'undefined'),
  );
}

function listOwnOccurrences(node: Node): Occurrence[] {
  switch (node.kind) {
    case 'name':
    case 'variable': {
      const { binder } = node;
      // A synthetic binder has an empty span.
      if (binder.span.start === binder.span.end) return [];
      const occurrence = createOccurrence(binder.name, node.span, binder);
      return [node.kind === 'name' ? { ...occurrence, isDeclaration: true } : occurrence];
    }
    case 'builtin':
      return [createOccurrence(node.builtin.name, node.span, 'builtin')];
    case 'load':
      return [createOccurrence(node.form, node.span, 'builtin')];
    case 'ambient':
      return [createOccurrence(node.name, node.span, 'ambient')];
    case 'command':
      return [createOccurrence(node.head.text, node.head.span, node.builtin ? 'builtin' : 'command')];
    case 'sourced':
    case 'sourced-call':
      return [createOccurrence(node.name, node.span, 'dynamic')];
    case 'invalid': {
      const name = /^\$\(?([\w-]+)\)?$/.exec(getSourceText(node.span))?.[1];
      return name === undefined ? [] : [createOccurrence(name, node.span, 'undefined')];
    }
    default:
      return [];
  }
}

/** Narrows `span` to the text of `name`. A key that is written with escapes keeps its whole span. */
function createOccurrence(name: string, span: Span, target: Occurrence['target']): Occurrence {
  const index = getSourceText(span).indexOf(name);
  const start = span.start + index;
  return { name, span: index < 0 ? span : { file: span.file, start, end: start + name.length }, target };
}
