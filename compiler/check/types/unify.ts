import { EMPTY_ARRAY } from '../../syntax/lists.ts';
import { subtractFields, getFields, flattenRow, occursInFields, getRowTail } from './rows.ts';
import { solveVariable } from './schemes.ts';
import {
  CLOSED_ROW,
  OPTIONAL_STRING,
  resolveTerm,
  createRow,
  createTypeVariable,
  type Arrow,
  type Field,
  type LabeledType,
  type Row,
  type Term,
  type Type,
} from './type.ts';

export const MAX_UNIFICATION_DEPTH = 512;
/** Most unifications finish within this many steps, and so never allocate the set of visited pairs. */
const MAX_UNRECORDED_STEPS = 32;

/** The innermost pair of subterms that fail to unify. */
export interface UnificationError {
  readonly kind: 'constructors' | 'labels' | 'cyclic-row' | 'too-deep';
  readonly found: Term;
  readonly expected: Term;
  /** The labels that only the expected row has, if the found one is closed. */
  readonly missing: readonly string[];
  /** The labels that only the found row has, if the expected one is closed. */
  readonly unexpected: readonly string[];
  /** The label of the innermost field or tag that contains the mismatch. */
  label?: string;
  /** Whether the mismatch is inside the route or result of a returner type. */
  inResult?: true;
}

/**
 * Unifies two terms of one sort; returns the error on failure. Value and computation types may become cyclic.
 */
export function unifyTypes(found: Term, expected: Term): UnificationError | undefined {
  return found === expected ? undefined : new Unification().unifyTerms(found, expected, 0);
}

function createUnificationError(
  kind: UnificationError['kind'],
  found: Term,
  expected: Term,
  missing: readonly string[] = [],
  unexpected: readonly string[] = [],
): UnificationError {
  return { kind, found, expected, missing, unexpected };
}

class Unification {
  private stepCount = 0;
  /** Pairs coinductively assumed equal, so that cycles terminate and shared subterms are visited once. */
  private assumed: Map<Term, Set<Term>> | undefined;

  unifyTerms(unresolvedFound: Term, unresolvedExpected: Term, depth: number): UnificationError | undefined {
    const found = resolveTerm(unresolvedFound);
    const expected = resolveTerm(unresolvedExpected);
    if (found === expected) return undefined;
    if (found.kind === 'variable') solveVariable(found, expected);
    else if (expected.kind === 'variable') solveVariable(expected, found);
    else if (depth > MAX_UNIFICATION_DEPTH) return createUnificationError('too-deep', found, expected);
    else if (!this.isAssumed(found, expected)) return this.unifyStructures(found, expected, depth + 1);
    return undefined;
  }

  private isAssumed(found: Term, expected: Term): boolean {
    if (++this.stepCount <= MAX_UNRECORDED_STEPS) return false;
    this.assumed ??= new Map();
    const assumedEqual = this.assumed.get(found) ?? new Set();
    if (assumedEqual.has(expected)) return true;
    this.assumed.set(found, assumedEqual.add(expected));
    return false;
  }

  private unifyStructures(found: Term, expected: Term, depth: number): UnificationError | undefined {
    if (found.kind !== expected.kind) return this.unifyConstructors(found, expected, depth);
    if (found.kind === 'Record' || found.kind === 'Variant') {
      return this.unifyRows(found, expected as LabeledType, depth);
    }
    for (let index = 0; index < found.parts.length; index++) {
      const error = this.unifyTerms(found.parts[index]!, expected.parts[index]!, depth);
      if (error && found.kind === 'returner') error.inResult = true;
      if (error) return error;
    }
    return undefined;
  }

  /** Unifies terms whose constructors differ: a record with a map, or a function with a computation that returns one. */
  private unifyConstructors(found: Term, expected: Term, depth: number): UnificationError | undefined {
    if (found.kind === 'Record' && expected.kind === 'Map') {
      return this.unifyEachField(found, (field) => this.unifyTerms(field, expected.parts[0], depth));
    }
    if (found.kind === 'Map' && expected.kind === 'Record') {
      return this.unifyEachField(expected, (field) => this.unifyTerms(found.parts[0], field, depth));
    }
    const foundFunction = getArrowType(found);
    const expectedFunction = getArrowType(expected);
    return foundFunction && expectedFunction
      ? this.unifyTerms(foundFunction, expectedFunction, depth)
      : createUnificationError('constructors', found, expected);
  }

  /** Unifies a record with a map: closes the row of `record`, and calls `unifyField` on each field. */
  private unifyEachField(
    record: LabeledType,
    unifyField: (field: Type) => UnificationError | undefined,
  ): UnificationError | undefined {
    const [row] = record.parts;
    const rest = getRowTail(row);
    if (rest.kind === 'variable') solveVariable(rest, CLOSED_ROW);
    for (const [label, field] of getFields(row)) {
      const error = unifyField(field);
      if (error) return attachLabel(label, error);
    }
    return undefined;
  }

  private unifyRows(found: LabeledType, expected: LabeledType, depth: number): UnificationError | undefined {
    const foundRow = flattenRow(found.parts[0]);
    const expectedRow = flattenRow(expected.parts[0]);
    const foundRest = getRowTail(foundRow);
    const expectedRest = getRowTail(expectedRow);
    const onlyFound = subtractFields(foundRow, expectedRow);
    const onlyExpected = subtractFields(expectedRow, foundRow);
    const shared = getSharedFields(foundRow, expectedRow);

    const missing = getExcludedLabels(onlyExpected, foundRest);
    const unexpected = getExcludedLabels(onlyFound, expectedRest);
    if (missing.length + unexpected.length > 0)
      return createUnificationError('labels', found, expected, missing, unexpected);

    if (occursInFields(onlyExpected, foundRest) || occursInFields(onlyFound, expectedRest)) {
      return createUnificationError('cyclic-row', found, expected);
    }

    if (foundRest !== expectedRest) {
      const bothOpen = foundRest.kind === 'variable' && expectedRest.kind === 'variable';
      const rest: Row = bothOpen
        ? createTypeVariable(Math.min(foundRest.level, expectedRest.level))
        : CLOSED_ROW;
      if (foundRest.kind === 'variable') solveVariable(foundRest, createRow(onlyExpected, rest));
      if (expectedRest.kind === 'variable') solveVariable(expectedRest, createRow(onlyFound, rest));
    } else if (foundRest.kind === 'variable' && onlyFound.length + onlyExpected.length > 0) {
      if (found.kind === 'Variant') return createUnificationError('cyclic-row', found, expected);
      // One record is an update of the other, so the common tail already has the updated fields.
      solveVariable(
        foundRest,
        createRow([...onlyFound, ...onlyExpected], createTypeVariable(foundRest.level)),
      );
    }

    for (const pair of shared) {
      const error = this.unifyTerms(pair.found, pair.expected, depth);
      if (error) return attachLabel(pair.label, error);
    }
    return undefined;
  }
}

/**
 * Returns the arrow type of `computation`. One that returns a function takes arguments like that function
 * (§5.4).
 */
function getArrowType(computation: Term): Arrow | undefined {
  if (computation.kind !== 'returner') return computation.kind === 'arrow' ? computation : undefined;
  const result = resolveTerm(computation.parts[1]);
  const body = result.kind === 'Thunk' ? resolveTerm(result.parts[0]) : undefined;
  return body?.kind === 'arrow' ? body : undefined;
}

function getSharedFields(found: Row, expected: Row): { label: string; found: Term; expected: Term }[] {
  const shared: ReturnType<typeof getSharedFields> = [];
  found.labels?.forEach((index, label) => {
    const expectedIndex = expected.labels?.get(label);
    if (expectedIndex)
      shared.push({ label, found: found.parts[index]!, expected: expected.parts[expectedIndex]! });
  });
  return shared;
}

/** Returns the labels of the required `fields` that a row with the tail `rest` cannot gain. */
function getExcludedLabels(fields: readonly Field[], rest: Row): readonly string[] {
  if (rest.kind !== 'closed' || fields.length === 0) return EMPTY_ARRAY;
  return fields.filter(isRequiredField).map(([label]) => label);
}

/** A record literal without `stdout` still unifies with the error record of `try` and `poll`. */
function isRequiredField([label, type]: Field): boolean {
  return label !== 'stdout' || resolveTerm(type) !== OPTIONAL_STRING;
}

function attachLabel(label: string, error: UnificationError): UnificationError {
  error.label ??= label;
  return error;
}
