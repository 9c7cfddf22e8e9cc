import { buildPositions, type Transition, type Position } from './automaton.ts';
import { AmbiguityAnalysis } from './ambiguity.ts';
import type { Node } from './tree.ts';

/** The maximum number of times that a backtracking engine may try one position on one input character. */
const VISIT_LIMIT = 10_000;
/** The maximum input length for a pattern whose visit counts keep growing, however slowly. */
const LENGTH_LIMIT = 2000;

/**
 * Bounds the cost of a backtracking engine. It tries a position on a character once per path that reaches it,
 * so the paths are counted for the worst-case input of each successive length. If the counts reach a fixed
 * point, matching is linear on every input; otherwise the bound applies only to short inputs.
 */
export class BacktrackingBound {
  /** No input of up to this length exceeds `VISIT_LIMIT`. */
  provenLength = -1;
  private isFinished = false;
  /** For each position, the groups of incoming transitions that can be taken on the same character. */
  private readonly transitionGroups: readonly (readonly (readonly Transition[])[])[] = [];
  private readonly positions: readonly Position[] = [];
  private visitCounts: readonly number[] = [];

  constructor(root: Node) {
    const positions = buildPositions(root);
    this.isFinished = !positions;
    if (!positions) return;
    this.positions = positions;
    const ambiguity = new AmbiguityAnalysis(positions);
    this.transitionGroups = positions.map(({ transitions }) => ambiguity.groupTransitions(transitions));
    this.recordVisitCounts(
      positions.map(({ transitions }) => transitions.filter(({ from }) => from === undefined).length),
    );
  }

  /**
   * Whether backtracking is within the bound on every input of `length`. Extends the proof only as far as
   * needed.
   */
  allowsLength(length: number): boolean {
    while (length > this.provenLength && !this.isFinished)
      this.recordVisitCounts(this.computeNextVisitCounts());
    return length <= this.provenLength;
  }

  private computeNextVisitCounts(): number[] {
    return this.transitionGroups.map((groups, index) => {
      let maxCount = this.visitCounts[index]!;
      for (const group of groups) {
        let pathCount = 0;
        for (const { from } of group) pathCount += from === undefined ? 1 : this.countOutgoingPaths(from);
        maxCount = Math.max(maxCount, pathCount);
      }
      return maxCount;
    });
  }

  /**
   * The number of paths that continue from position `index`. At an accepting one the first path ends the
   * match.
   */
  private countOutgoingPaths(index: number): number {
    return Math.min(this.visitCounts[index]!, this.positions[index]!.isAccepting ? 1 : Infinity);
  }

  private recordVisitCounts(visitCounts: readonly number[]): void {
    const isFixedPoint =
      this.provenLength >= 0 && visitCounts.every((count, index) => count === this.visitCounts[index]);
    const exceedsLimit =
      this.provenLength >= LENGTH_LIMIT || visitCounts.some((count) => count > VISIT_LIMIT);
    if (isFixedPoint) this.provenLength = Infinity;
    else if (!exceedsLimit) this.provenLength++;
    this.isFinished = isFixedPoint || exceedsLimit;
    this.visitCounts = visitCounts;
  }
}
