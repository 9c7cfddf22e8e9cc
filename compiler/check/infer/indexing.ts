import type { Index } from '../core.ts';
import { getLiteralString } from '../nodes.ts';
import { findFieldType, getFields, getRowTail } from '../types/rows.ts';
import { solveVariable } from '../types/schemes.ts';
import {
  INT,
  createListType,
  createMapType,
  createRecordType,
  resolveTerm,
  createRow,
  STRING,
} from '../types/type.ts';
import type { LabeledType, Type, Variable } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import type { Inference } from './inference.ts';
import { findIndexedMember } from './modules.ts';
import { inferBinder } from './names.ts';
import { inferValue } from './values.ts';

/** Infers one index operation from the type that its target has at this point of inference. */
export function inferIndex(inference: Inference, index: Index): Type {
  const member = findIndexedMember(inference, index);
  const type = member ? inferBinder(inference, member, index.span) : inferIndexOperation(inference, index);
  inference.indexTypes.push({ index, type });
  return type;
}

function inferIndexOperation(inference: Inference, index: Index): Type {
  const { key, span } = index;
  const targetType = inferValue(inference, index.target);
  const keyType = inferValue(inference, key);
  const label = getLiteralString(key);
  const target = resolveTerm(targetType);
  switch (target.kind) {
    case 'variable':
      return inferIndexOfVariable(inference, target, label, keyType);
    case 'List':
      if (inference.expectType(keyType, INT, key.span, { kind: 'list-index' })) return target.parts[0];
      break;
    case 'Map':
      inference.expectType(keyType, STRING, key.span, { kind: 'map-key' });
      return target.parts[0];
    case 'Record': {
      const field =
        label === undefined
          ? inferComputedField(inference, target, keyType)
          : inferNamedField(inference, target, label);
      if (field) return field;
      if (label === undefined) inference.report({ kind: 'not-indexable', span, type: target });
      else inference.report({ kind: 'no-field', span: key.span, label, type: target });
      break;
    }
    case 'Thunk':
      inference.report({ kind: 'indexed-block', span, target: index.target });
      break;
    default:
      if (label === undefined) inference.report({ kind: 'not-indexable', span, type: target });
      else inference.report({ kind: 'no-fields', span, label, type: target });
  }
  return inference.createFreshVariable();
}

/** Solves the variable `target` from the key's label or type. A key of unknown type leaves it unsolved. */
function inferIndexOfVariable(
  inference: Inference,
  target: Variable,
  label: string | undefined,
  key: Type,
): Type {
  const { kind } = resolveTerm(key);
  const element = kind === 'Int' ? inference.createElementVariable() : inference.createFreshVariable();
  if (label !== undefined)
    solveVariable(target, createRecordType([[label, element]], inference.createFreshVariable()));
  else if (kind === 'Int') solveVariable(target, createListType(element));
  else if (kind === 'String') solveVariable(target, createMapType(element));
  else inference.variableUses?.recordUse(element, 'unchecked');
  return element;
}

function inferNamedField(
  inference: Inference,
  { parts: [row] }: LabeledType,
  label: string,
): Type | undefined {
  const known = findFieldType(row, label);
  const rest = getRowTail(row);
  if (known || rest.kind === 'closed') return known;
  const field = inference.createFreshVariable();
  solveVariable(rest, createRow([[label, field]], inference.createFreshVariable()));
  return field;
}

/** Returns the common type of the record's fields, which a computed key requires. */
function inferComputedField(
  inference: Inference,
  { parts: [row] }: LabeledType,
  key: Type,
): Type | undefined {
  if (unifyTypes(key, STRING)) return undefined;
  const commonType = inference.createFreshVariable();
  return [...getFields(row).values()].some((field) => unifyTypes(field, commonType)) ? undefined : commonType;
}
