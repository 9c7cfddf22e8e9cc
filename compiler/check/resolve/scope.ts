/** The lexical scope during name resolution, and the dependencies between statements. */
import type { Binder, ScopeBinding } from '../core.ts';
import { NearNameIndex } from './near-names.ts';

/** The scope's state at the start of a block or statement list, which `close` restores. */
export interface ScopeSnapshot {
  readonly latest: Binding | undefined;
  readonly entry: StatementEntry | undefined;
  readonly owner: StatementEntry | undefined;
}

/** A statement list that contains definitions, while it is resolved. Only such lists can be reordered. */
export interface Frame {
  readonly snapshot: ScopeSnapshot;
  /** The first `let name = {…}` of each name, which earlier definitions may reference (§5.7). */
  readonly definitions: Map<string, StatementEntry>;
  /** The definitions that have a forward reference. If there are none, the source order is kept. */
  readonly forwardReferences: StatementEntry[];
  current: StatementEntry | undefined;
}

/** One statement of a frame. */
export interface StatementEntry {
  readonly frame: Frame;
  readonly index: number;
  /** The binder, if the statement is a `let name = {…}`. */
  readonly definition: Binder | undefined;
  /** The statement's references to bindings of the same list that can affect the order. */
  readonly reads: Reference[];
  /** The statement's index after reordering. */
  orderedIndex: number;
}

export interface Reference {
  readonly binder: Binder;
  readonly entry: StatementEntry;
}

interface Binding {
  readonly slot: Slot;
  readonly binder: Binder;
  /** The statement that created the binding, if it is in a frame. */
  readonly entry: StatementEntry | undefined;
  readonly sequenceNumber: number;
  readonly previous: Binding | undefined;
  readonly shadowed: Binding | undefined;
}

/** A mutable cell for the innermost binding of one name. */
interface Slot {
  binding: Binding | undefined;
}

export interface LookupResult {
  readonly binder: Binder | undefined;
  /** The scopes of the dynamic `source`s that may have rebound the name, latest first. */
  readonly scopes: readonly Binder[];
}

const NO_SCOPES: readonly Binder[] = [];

export class Scope {
  readonly nearNames = new NearNameIndex();
  private readonly slots = new Map<string, Slot>();
  /** The scopes of dynamic `source`s. They share one slot, as if they had the same name. */
  private readonly sourced: Slot = { binding: undefined };
  /** The head of a persistent linked list of bindings, so that a snapshot is one pointer. */
  private latest: Binding | undefined;
  /** The innermost statement of a frame that is being resolved. */
  private entry: StatementEntry | undefined;
  /** The same as `entry`, but undefined inside a block nested in that statement. */
  private owner: StatementEntry | undefined;

  /** Binds `binder` for the rest of the innermost block or statement list. */
  bind(binder: Binder, entry = this.owner): void {
    let slot = this.slots.get(binder.name);
    if (!slot) this.slots.set(binder.name, (slot = { binding: undefined }));
    this.push(slot, binder, entry);
  }

  bindSourcedScope(binder: Binder): void {
    this.push(this.sourced, binder, this.owner);
  }

  private push(slot: Slot, binder: Binder, entry: StatementEntry | undefined): void {
    const previous = this.latest;
    const sequenceNumber = previous ? previous.sequenceNumber + 1 : 1;
    this.latest = slot.binding = { slot, binder, entry, sequenceNumber, previous, shadowed: slot.binding };
  }

  open(): ScopeSnapshot {
    const snapshot: ScopeSnapshot = { latest: this.latest, entry: this.entry, owner: this.owner };
    this.owner = undefined;
    return snapshot;
  }

  /** Removes the bindings created since the snapshot. */
  close({ latest, entry, owner }: ScopeSnapshot): void {
    for (let binding = this.latest; binding && binding !== latest; binding = binding.previous) {
      binding.slot.binding = binding.shadowed;
    }
    this.latest = latest;
    this.entry = entry;
    this.owner = owner;
  }

  enter(entry: StatementEntry): void {
    if (entry.index === 0)
      for (const name of entry.frame.definitions.keys()) this.nearNames.functionNames.add(name);
    this.entry = this.owner = entry.frame.current = entry;
  }

  lookup(name: string): LookupResult {
    const binding = this.slots.get(name)?.binding;
    const sequenceNumber = binding ? binding.sequenceNumber : 0;
    for (
      let { entry } = this;
      entry && sequenceNumber <= (entry.frame.snapshot.latest?.sequenceNumber ?? 0);
      entry = entry.frame.snapshot.entry
    ) {
      const later = entry.definition && entry.frame.definitions.get(name);
      if (!later) continue;
      entry.frame.forwardReferences.push(later);
      return { binder: recordReference({ binder: later.definition!, entry: later }), scopes: NO_SCOPES };
    }
    return { binder: binding && recordReference(binding), scopes: this.getSourcesSince(sequenceNumber) };
  }

  /** Returns the innermost binding of `name` without recording a reference. */
  peek(name: string): Binder | undefined {
    return this.slots.get(name)?.binding?.binder;
  }

  /** Returns the visible function for which `name` may be a typo. One that wraps a program does not count inside itself. */
  findNearFunction(name: string): string | undefined {
    return this.nearNames.findFunction(name, (candidate) => {
      let isVisible = this.peek(candidate) !== undefined;
      for (let { entry } = this; entry; entry = entry.frame.snapshot.entry) {
        if (entry.definition?.name === candidate) return false;
        isVisible ||= entry.definition !== undefined && entry.frame.definitions.has(candidate);
      }
      return isVisible;
    });
  }

  private getSourcesSince(sequenceNumber: number): readonly Binder[] {
    if (!this.sourced.binding) return NO_SCOPES;
    const scopes = [];
    let source: Binding | undefined = this.sourced.binding;
    for (; source && source.sequenceNumber > sequenceNumber; source = source.shadowed)
      scopes.push(recordReference(source));
    return scopes;
  }

  listNames(): string[] {
    return [...this.slots].filter(([, { binding }]) => binding).map(([name]) => name);
  }

  /** Returns the bindings created since the snapshot, oldest first, omitting shadowed ones. */
  getBindingsSince({ latest }: ScopeSnapshot): ScopeBinding[] {
    const bound = [];
    for (let binding = this.latest; binding && binding !== latest; binding = binding.previous) {
      const isSourcedScope = binding.slot === this.sourced;
      if (isSourcedScope || binding.slot.binding === binding)
        bound.push({ binder: binding.binder, isSourcedScope });
    }
    return bound.reverse();
  }

  /**
   * Returns a function that lists the bindings visible here, oldest first. Call it after all statements are
   * ordered, because a definition may be hoisted above bindings that precede it in the source.
   */
  captureVisibleBindings(): () => ScopeBinding[] {
    const { latest, entry: innermost } = this;
    return () => {
      const indexByFrame = new Map<Frame, number>();
      for (let entry = innermost; entry; entry = entry.frame.snapshot.entry)
        indexByFrame.set(entry.frame, entry.orderedIndex);
      const seen = new Set<Slot>();
      const bound: ScopeBinding[] = [];
      for (let binding = latest; binding; binding = binding.previous) {
        const { slot, binder, entry } = binding;
        if (seen.has(slot) || (entry && entry.orderedIndex > indexByFrame.get(entry.frame)!)) continue;
        const isSourcedScope = slot === this.sourced;
        if (!isSourcedScope) seen.add(slot);
        bound.push({ binder, isSourcedScope });
      }
      return bound.reverse();
    };
  }
}

function recordReference(read: Pick<Binding, 'binder' | 'entry'>): Binder {
  const { entry } = read;
  const reader = entry?.frame.current;
  if (reader && (entry.definition ?? reader.definition)) reader.reads.push(read as Reference);
  return read.binder;
}
