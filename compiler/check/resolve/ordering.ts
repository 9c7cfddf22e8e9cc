/**
 * Orders the definitions of a statement list by dependency (§5.7). A recursive group stays at its first
 * member's position, is hoisted above an earlier group that references it, or is deferred until after a value
 * binding that a member reads. Creating a closure has no side effect, so only its free variables constrain
 * its position.
 */
import type { Diagnostic } from '../../syntax/diagnostic.ts';
import { findStronglyConnectedComponents } from '../../syntax/graph.ts';
import type { Definitions, Statement } from '../core.ts';
import { createUseBeforeBindingError } from './messages.ts';
import type { StatementEntry, Reference } from './scope.ts';

interface Group {
  /** Topological index: greater than that of each group that this one references. */
  readonly rank: number;
  readonly members: readonly StatementEntry[];
  readonly dependencies: readonly Group[];
  /** The latest value binding that the group reads, directly or through other groups. */
  readonly latestValueRead: Reference | undefined;
  isEmitted: boolean;
}

/**
 * Returns `statements` in dependency order. On input each definition is a singleton group, at the index of
 * its entry in `entries`.
 */
export function orderStatements(
  entries: readonly StatementEntry[],
  statements: readonly Statement[],
  report: (diagnostic: Diagnostic) => void,
): Statement[] {
  const groups = findGroups(entries);
  const ordered: Statement[] = [];
  const deferredGroups = new Map<StatementEntry, Group[]>();

  const emitGroup = (root: Group): void => {
    for (const { members } of markEmitted(root)) {
      for (const member of members) member.orderedIndex = ordered.length;
      ordered.push(mergeDefinitions(members.map(({ index }) => statements[index] as Definitions)));
    }
  };

  for (const entry of entries) {
    const group = groups.get(entry);
    if (group) {
      const blocker = group.latestValueRead?.entry;
      if (!blocker || blocker.index < entry.index) emitGroup(group);
      else if (deferredGroups.has(blocker)) deferredGroups.get(blocker)!.push(group);
      else deferredGroups.set(blocker, [group]);
      continue;
    }
    const statement = statements[entry.index]!;
    for (const read of entry.reads) {
      const needed = groups.get(read.entry)!;
      if (!needed.isEmitted && needed.latestValueRead && needed.latestValueRead.entry.index >= entry.index) {
        report(createUseBeforeBindingError(statement.span, read.binder, needed.latestValueRead.binder));
      }
      emitGroup(needed);
    }
    entry.orderedIndex = ordered.length;
    ordered.push(statement);
    deferredGroups.get(entry)?.forEach(emitGroup);
  }

  // A list whose source ends in a binding returns Unit, even if that binding was hoisted.
  const last = statements.at(-1)!;
  if (last.kind === 'definitions' && !['definitions', 'let'].includes(ordered.at(-1)!.kind)) {
    ordered.push({ kind: 'sequence', span: last.span, statements: [] });
  }
  return ordered;
}

function findGroups(entries: readonly StatementEntry[]): Map<StatementEntry, Group> {
  const getReferencedDefinitions = (entry: StatementEntry): StatementEntry[] =>
    entry.reads.map((read) => read.entry).filter(isDefinition);
  const groups = new Map<StatementEntry, Group>();
  for (const members of findStronglyConnectedComponents(
    entries.filter(isDefinition),
    getReferencedDefinitions,
  )) {
    const dependencies: Group[] = [];
    let latestValueRead: Reference | undefined;
    for (const { reads } of members) {
      for (const read of reads) {
        const dependency = groups.get(read.entry);
        if (dependency) dependencies.push(dependency);
        const value = isDefinition(read.entry) ? dependency?.latestValueRead : read;
        if (value && value.entry.index > (latestValueRead?.entry.index ?? -1)) latestValueRead = value;
      }
    }
    members.sort((a, b) => a.index - b.index);
    const group: Group = { rank: groups.size, members, dependencies, latestValueRead, isEmitted: false };
    for (const member of members) groups.set(member, group);
  }
  return groups;
}

function isDefinition(entry: StatementEntry): boolean {
  return entry.definition !== undefined;
}

/**
 * Marks `root` and its transitive dependencies as emitted. Returns the newly marked groups in topological
 * order.
 */
function markEmitted(root: Group): Group[] {
  const marked: Group[] = [];
  const pending = [root];
  for (let group = pending.pop(); group; group = pending.pop()) {
    if (group.isEmitted) continue;
    group.isEmitted = true;
    marked.push(group);
    for (const dependency of group.dependencies) pending.push(dependency);
  }
  return marked.sort((a, b) => a.rank - b.rank);
}

function mergeDefinitions(singletons: readonly Definitions[]): Definitions {
  const first = singletons[0]!;
  return singletons.length === 1
    ? first
    : { ...first, members: singletons.flatMap(({ members }) => members) };
}
