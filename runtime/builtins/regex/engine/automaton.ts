import { ASCII_FOLDING_CHARACTERS, listCharactersUpTo, type CharSet } from './char-set.ts';
import type { Node, Repeat } from './tree.ts';

/**
 * A bit set of character classes: one bit per ASCII character, then one per sample of each non-ASCII class
 * that a set without `isUnicodeSpecific` can distinguish. A set bit means that a character of that class may
 * occur.
 */
type ClassMask = bigint;

/** A state of the position (Glushkov) automaton: a point in the pattern that consumes one character. */
export interface Position {
  readonly classMask: ClassMask;
  /** The incoming transitions, one for each path through the pattern. */
  readonly transitions: Transition[];
  /** Whether the match can end after this position without passing any assertion. */
  isAccepting: boolean;
}

export interface Transition {
  /** The index of the source position, or undefined for the start of a match. */
  readonly from: number | undefined;
  /** The possible classes of the previous character. */
  readonly previousMask: ClassMask;
}

type State =
  | { readonly kind: 'accept' }
  | { readonly kind: 'consume'; readonly position: Position }
  | { readonly kind: 'assert'; readonly notAfter?: CharSet | undefined; readonly next: State }
  | { readonly kind: 'split'; readonly branches: State[] };

/** A letter, a digit, a space and a symbol. */
const NON_ASCII_SAMPLES = 'é٣\u00a0€';
/** A larger repetition count is treated as unbounded, which can only overestimate the cost. */
const EXACT_COUNT_LIMIT = 100;
const SIZE_LIMIT = 20_000;

/**
 * Builds the position automaton of `root`, in which no loop body may match the empty string. Returns
 * undefined if its size exceeds `SIZE_LIMIT`.
 */
export function buildPositions(root: Node): readonly Position[] | undefined {
  const builder = new AutomatonBuilder();
  const start = builder.buildState(root, { kind: 'accept' });
  builder.addTransitions(start, undefined, -1n);
  builder.consumers.forEach(({ position, next }, index) =>
    builder.addTransitions(next, index, position.classMask),
  );
  return builder.size > SIZE_LIMIT ? undefined : builder.consumers.map(({ position }) => position);
}

class AutomatonBuilder {
  readonly consumers: { readonly position: Position; readonly next: State }[] = [];
  size = 0;
  private readonly samples = listCharactersUpTo(0x7f) + ASCII_FOLDING_CHARACTERS + NON_ASCII_SAMPLES;
  private readonly maskCache = new Map<string, ClassMask>();

  buildState(node: Node, next: State): State {
    if (++this.size > SIZE_LIMIT) return next;
    switch (node.kind) {
      case 'character': {
        const position: Position = {
          classMask: this.overapproximateSet(node.set),
          transitions: [],
          isAccepting: false,
        };
        this.consumers.push({ position, next });
        return { kind: 'consume', position };
      }
      case 'assertion':
        return { kind: 'assert', notAfter: node.notAfter, next };
      case 'sequence':
        return node.parts.reduceRight((rest, part) => this.buildState(part, rest), next);
      case 'alternation':
        return { kind: 'split', branches: node.parts.map((part) => this.buildState(part, next)) };
      case 'capture':
        return this.buildState(node.body, next);
      case 'repeat':
        return this.buildRepeatState(node, next);
    }
  }

  private buildRepeatState({ body, min, max }: Repeat, next: State): State {
    let state: State = min > EXACT_COUNT_LIMIT ? { kind: 'assert', next } : next;
    if (max > EXACT_COUNT_LIMIT) {
      const branches = [state];
      state = { kind: 'split', branches };
      branches.push(this.buildState(body, state));
    } else {
      for (let iteration = min; iteration < max; iteration++)
        state = { kind: 'split', branches: [this.buildState(body, state), next] };
    }
    for (let iteration = 0; iteration < Math.min(min, EXACT_COUNT_LIMIT); iteration++)
      state = this.buildState(body, state);
    return state;
  }

  /**
   * Adds a transition for each epsilon path from `first` to a position, and marks `from` if one reaches the
   * end.
   */
  addTransitions(first: State, from: number | undefined, initialMask: ClassMask): void {
    const paths: [State, previousMask: ClassMask, hasAssertion: boolean][] = [[first, initialMask, false]];
    for (const [state, previousMask, hasAssertion] of paths) {
      if (++this.size > SIZE_LIMIT) return;
      if (state.kind === 'split')
        for (const branch of state.branches) paths.push([branch, previousMask, hasAssertion]);
      else if (state.kind === 'assert')
        paths.push([state.next, previousMask & ~this.underapproximateSet(state.notAfter), true]);
      else if (state.kind === 'consume') state.position.transitions.push({ from, previousMask });
      else if (from !== undefined && !hasAssertion) this.consumers[from]!.position.isAccepting = true;
    }
  }

  private overapproximateSet(set: CharSet): ClassMask {
    return this.sampleSet(set) | (set.isUnicodeSpecific ? this.getNonAsciiMask() : 0n);
  }

  private underapproximateSet(set: CharSet | undefined): ClassMask {
    return set ? this.sampleSet(set) & ~(set.isUnicodeSpecific ? this.getNonAsciiMask() : 0n) : 0n;
  }

  private getNonAsciiMask(): ClassMask {
    return (1n << BigInt(this.samples.length)) - (1n << 128n);
  }

  private sampleSet({ source }: CharSet): ClassMask {
    let classMask = this.maskCache.get(source);
    if (classMask === undefined) {
      classMask = 0n;
      for (const { index } of this.samples.matchAll(new RegExp(source, 'gu')))
        classMask |= 1n << BigInt(index);
      this.maskCache.set(source, classMask);
    }
    return classMask;
  }
}
