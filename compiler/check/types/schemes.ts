/**
 * Level-based generalization, after Rémy: a variable's level is that of the outermost `let` in whose scope it
 * occurs, so the variables to quantify are found without scanning the environment. A type scheme is a type
 * whose quantified variables, and all nodes that contain them, have level `GENERIC_LEVEL`.
 */
import { flattenRow } from './rows.ts';
import {
  GENERIC_LEVEL,
  createTypeNode,
  resolveTerm,
  type FieldRow,
  type Term,
  type Variable,
} from './type.ts';

/**
 * Each instantiation copies the polymorphic part of a scheme, so the size and depth of that part are limited.
 */
export const SCHEME_LIMITS = { size: 50_000, depth: 1_000 } as const;

export function solveVariable(variable: Variable, solution: Term): void {
  lowerLevels(solution, variable.level);
  variable.solution = variable.heterogeneity
    ? inheritHeterogeneity(resolveTerm(solution), variable)
    : solution;
}

/** An unmarked constructor may also be the type of unrelated values, so it is copied. A function keeps its signature. */
function inheritHeterogeneity(term: Term, { heterogeneity }: Variable): Term {
  if (term.kind === 'Thunk' || term.heterogeneity === 'certain') return term;
  return Object.assign(term.kind === 'variable' || term.heterogeneity ? term : { ...term }, {
    heterogeneity,
  });
}

/** Lowers every level in `term` to at most `level`, so that no deeper `let` generalizes its variables. */
export function lowerLevels(term: Term, level: number): void {
  const root = resolveTerm(term);
  if (root.level <= level) return;
  root.level = level;
  if (root.kind === 'variable') return;
  const pending: Term[] = [...root.parts];
  while (pending.length > 0) {
    const next = resolveTerm(pending.pop()!);
    if (next.level <= level) continue;
    next.level = level;
    for (const part of next.parts) pending.push(part);
  }
}

/**
 * Quantifies the variables of `term` deeper than `level`. Stops and returns false if it exceeds
 * `SCHEME_LIMITS`.
 */
export function generalizeType(term: Term, level: number): boolean {
  if (resolveTerm(term).level <= level) return true;
  let size = 0;
  let withinLimits = true;
  const visitTerm = (unresolved: Term, depth: number): number => {
    const next = resolveTerm(unresolved);
    if (next.level <= level || next.level === GENERIC_LEVEL) return next.level;
    withinLimits &&= depth <= SCHEME_LIMITS.depth;
    if (!withinLimits) return GENERIC_LEVEL;
    // A back edge to this node sees it as generic, so each instantiation copies the whole cycle.
    next.level = GENERIC_LEVEL;
    if (next.kind !== 'variable') {
      if (next.kind === 'fields') flattenRow(next);
      let maxLevel = 0;
      for (let index = 0; index < next.parts.length; index++) {
        maxLevel = Math.max(maxLevel, visitTerm(next.parts[index]!, depth + 1));
      }
      next.level = maxLevel;
    }
    if (next.level === GENERIC_LEVEL) withinLimits &&= ++size <= SCHEME_LIMITS.size;
    return next.level;
  };
  visitTerm(term, 0);
  return withinLimits;
}

/**
 * Returns a copy of `scheme` with fresh variables at `level`. `copies` receives the copy of each generic
 * node.
 */
export function instantiateScheme<Sort extends Term>(
  scheme: Sort,
  level: number,
  copies?: Map<Term, Term>,
): Sort {
  const root = resolveTerm(scheme);
  if (root.level !== GENERIC_LEVEL) return root;
  const originals: Term[] = [];
  const copyTerm = (unresolved: Term): Term => {
    const original = resolveTerm(unresolved);
    if (original.level !== GENERIC_LEVEL) return original;
    if (!original.copy) {
      original.copy = createTypeNode(
        original.kind,
        original.parts,
        level,
        original.labels && copyLabels(original as FieldRow),
      );
      if (original.heterogeneity) original.copy.heterogeneity = original.heterogeneity;
      originals.push(original);
    }
    return original.copy;
  };
  const instance = copyTerm(root);
  // `originals` is a worklist: `copyTerm` appends to it.
  for (let next = 0; next < originals.length; next++) {
    const copy = originals[next]!.copy!;
    if (copy.kind !== 'variable') (copy.parts as Term[]) = copy.parts.map(copyTerm);
  }
  for (let next = 0; next < originals.length; next++) {
    const original = originals[next]!;
    copies?.set(original, original.copy!);
    original.copy = undefined;
  }
  return instance as Sort;
}

/** A closed row never gains a label, so its copies can share them. */
function copyLabels({ labels, parts }: FieldRow): FieldRow['labels'] {
  return parts[0].kind === 'closed' ? labels : new Map(labels);
}
