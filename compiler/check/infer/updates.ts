/**
 * `[...$record, label: value]` replaces a field that the record is known to have, and otherwise adds one. The
 * record's type may be solved only later, as for the accumulator of a `fold`, so the constraint can be
 * deferred to the end of the enclosing `let`.
 */
import type { Span } from '../../syntax/diagnostic.ts';
import { findFieldType, getFields, MAX_SPREAD_FIELDS, getRowTail } from '../types/rows.ts';
import { createRecordType, resolveTerm, type Type } from '../types/type.ts';
import { TypeTooLargeError, type Inference } from './inference.ts';

interface RecordUpdate {
  readonly span: Span;
  readonly base: Type;
  readonly baseSpan: Span;
  readonly fields: ReadonlyMap<string, Type>;
}

/** A deferred record update. `type` is the placeholder for its result. */
export interface DeferredUpdate extends RecordUpdate {
  readonly type: Type;
}

export function inferUpdate(inference: Inference, update: RecordUpdate): Type {
  if (isDetermined(update)) return computeUpdatedType(inference, update);
  const type = inference.createFreshVariable();
  inference.deferredUpdates.push({ ...update, type });
  return type;
}

/**
 * Solves the deferred updates from `startIndex` on. The determined ones go first, since they may determine
 * others.
 */
export function solveDeferredUpdates(inference: Inference, startIndex: number): void {
  if (inference.deferredUpdates.length === startIndex) return;
  const solveUpdate = (update: DeferredUpdate): void => {
    inference.expectType(computeUpdatedType(inference, update), update.type, update.span, { kind: 'update' });
  };
  const undetermined = [];
  for (const update of inference.deferredUpdates.splice(startIndex)) {
    if (isDetermined(update)) solveUpdate(update);
    else undetermined.push(update);
  }
  undetermined.forEach(solveUpdate);
}

function isDetermined({ base, fields }: RecordUpdate): boolean {
  const record = resolveTerm(base);
  if (record.kind !== 'Record') return record.kind !== 'variable';
  const [row] = record.parts;
  return getRowTail(row).kind === 'closed' || [...fields.keys()].every((label) => findFieldType(row, label));
}

function computeUpdatedType(inference: Inference, { span, base, baseSpan, fields }: RecordUpdate): Type {
  const row = inference.createFreshVariable();
  // A map type has no information about which keys are present.
  if (resolveTerm(base).kind === 'Map') return createRecordType(fields, row);
  if (!inference.expectType(base, createRecordType([], row), baseSpan, { kind: 'map-spread' }))
    return inference.createFreshVariable();
  const inherited = getFields(row);
  inference.spreadFieldCount += inherited.size;
  if (inference.spreadFieldCount > MAX_SPREAD_FIELDS)
    throw new TypeTooLargeError({ kind: 'too-many-fields', span });
  return createRecordType([...inherited, ...fields], getRowTail(row));
}
