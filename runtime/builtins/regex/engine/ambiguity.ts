import type { Transition, Position } from './automaton.ts';

/**
 * After this many search steps, any two paths are assumed to share an input, which can only overestimate the
 * cost.
 */
const SEARCH_LIMIT = 50_000;

/** Determines which transitions into a position can be taken on the same character of the same input. */
export class AmbiguityAnalysis {
  /** The pairs of positions that no input reaches simultaneously. */
  private readonly disjointPairs = new Set<number>();
  private stepCount = 0;

  constructor(private readonly positions: readonly Position[]) {}

  /** Groups `transitions` so that every set that can be taken on one character is a subset of some group. */
  groupTransitions(transitions: readonly Transition[]): (readonly Transition[])[] {
    if (transitions.length < 2 || this.stepCount > SEARCH_LIMIT) return [transitions];
    const groups = new Map<string, Transition[]>();
    for (const transition of transitions) {
      const members = transitions.map(
        (other) => other === transition || this.canShareInput(transition, other),
      );
      groups.set(
        members.join(),
        transitions.filter((_, index) => members[index]),
      );
    }
    return [...groups.values()];
  }

  /**
   * Searches backward from `first` and `second`, one character at a time, for a common origin on the same
   * input.
   */
  private canShareInput(first: Transition, second: Transition): boolean {
    const visitedPairs = new Set<number>();
    const pairs = [[first, second] as const];
    for (const [a, b] of pairs) {
      if (++this.stepCount > SEARCH_LIMIT || (a.from === undefined && b.from === undefined)) return true;
      if ((a.previousMask & b.previousMask) === 0n) continue;
      if (a.from === undefined || b.from === undefined || a.from === b.from) return true;
      const key = Math.min(a.from, b.from) * this.positions.length + Math.max(a.from, b.from);
      if (visitedPairs.has(key) || this.disjointPairs.has(key)) continue;
      visitedPairs.add(key);
      for (const predecessor of this.positions[a.from]!.transitions) {
        for (const other of this.positions[b.from]!.transitions) pairs.push([predecessor, other]);
      }
      if (pairs.length > SEARCH_LIMIT) return true;
    }
    for (const key of visitedPairs) this.disjointPairs.add(key);
    return false;
  }
}
