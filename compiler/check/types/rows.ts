import { resolveTerm, type ClosedRow, type FieldRow, type Row, type Type, type Variable } from './type.ts';

/** Each spread copies the record's fields, so a record extended one field at a time has quadratic cost. */
export const MAX_SPREAD_FIELDS = 2_000_000;

/**
 * Merges the chain of field segments in `row` into its head, in place. An open row gains a segment for each
 * field that is read; flattening keeps lookup O(1) and the row's depth constant.
 */
export function flattenRow(row: Row): Row {
  const head = resolveTerm(row);
  if (head.kind !== 'fields') return head;
  let rest = resolveTerm(head.parts[0]);
  for (; rest.kind === 'fields'; rest = resolveTerm(rest.parts[0])) {
    appendFields(head, rest);
  }
  head.parts[0] = rest;
  return head;
}

function appendFields({ labels, parts }: FieldRow, rest: FieldRow): void {
  rest.labels.forEach((index, label) => {
    if (!labels.has(label)) labels.set(label, parts.push(rest.parts[index]!) - 1);
  });
}

/** Returns the fields of `row` that `other` lacks. Both rows must be flattened. */
export function subtractFields(row: Row, other: Row): [string, Type][] {
  const fields: [string, Type][] = [];
  row.labels?.forEach((index, label) => {
    if (!other.labels?.has(label)) fields.push([label, row.parts[index] as Type]);
  });
  return fields;
}

export function findFieldType(row: Row, label: string): Type | undefined {
  const head = flattenRow(row);
  const index = head.labels?.get(label);
  return index === undefined ? undefined : (head.parts[index] as Type);
}

export function getFields(row: Row): Map<string, Type> {
  const head = flattenRow(row);
  const fields = new Map<string, Type>();
  head.labels?.forEach((index, label) => fields.set(label, head.parts[index] as Type));
  return fields;
}

/** Returns the row variable or closed marker that follows the known fields of `row`. */
export function getRowTail(row: Row): Variable | ClosedRow {
  const head = flattenRow(row);
  return (head.kind === 'fields' ? head.parts[0] : head) as Variable | ClosedRow;
}

/**
 * The occurs check for rows: whether one of `fields` is a record whose tail is `rest`, directly or through
 * nested records. Such a type is uninhabited. A list, a variant or a thunk can terminate the recursion, and
 * is not searched.
 */
export function occursInFields(fields: readonly (readonly [string, Type])[], rest: Row): boolean {
  if (!fields.some(([, field]) => resolveTerm(field).kind === 'Record')) return false;
  const visited = new Set(fields.map(([, field]) => resolveTerm(field)));
  for (const type of visited) {
    if (type.kind !== 'Record' || type.level < rest.level) continue;
    if (getRowTail(type.parts[0]) === rest) return true;
    for (const field of getFields(type.parts[0]).values()) visited.add(resolveTerm(field));
  }
  return false;
}
