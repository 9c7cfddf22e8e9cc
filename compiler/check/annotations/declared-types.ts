/** The types that annotations declare, with their literal unions and defaults. */
import type { Call, Pattern, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findIndexedMember } from '../infer/modules.ts';
import { getLiteralString } from '../nodes.ts';
import { findFieldType, getFields, getRowTail } from '../types/rows.ts';
import * as types from '../types/type.ts';
import { resolveTerm, type Type } from '../types/type.ts';
import { getOptionElement, splitFunctionType } from '../types/view.ts';

/** Records the part of `declared` that each name in `pattern` binds. */
export function declarePattern(inference: Inference, pattern: Pattern, declared: Type): void {
  const type = resolveTerm(declared);
  if (pattern.kind === 'name') {
    inference.annotated.declaredTypes.set(pattern.binder, type);
  } else if (pattern.kind === 'list' && type.kind === 'List') {
    for (const item of pattern.items) declarePattern(inference, item, type.parts[0]);
    if (pattern.rest) declarePattern(inference, pattern.rest, type);
  } else if (pattern.kind === 'map') {
    for (const field of pattern.fields) {
      // The default of a pattern is not validated.
      const fieldType = field.fallback ? undefined : findMemberType(type, field.key);
      if (fieldType) declarePattern(inference, field.pattern, fieldType);
    }
  }
}

/** Returns the declared type of `value`, if it is an annotated binding or a part of one. */
export function findDeclaredType(inference: Inference, value: Value): Type | undefined {
  const { declaredTypes } = inference.annotated;
  if (declaredTypes.size === 0) return undefined;
  if (value.kind === 'variable') return declaredTypes.get(value.binder);
  if (value.kind !== 'index') return undefined;
  const member = findIndexedMember(inference, value);
  if (member) return declaredTypes.get(member);
  const targetType = findDeclaredType(inference, value.target);
  return targetType && findMemberType(targetType, getLiteralString(value.key));
}

/** Returns the type of an item of a list or map, or of the field `label` of a record. */
export function findMemberType(collection: Type, label?: string): Type | undefined {
  const type = resolveTerm(collection);
  if (type.kind === 'List' || type.kind === 'Map') return type.parts[0];
  return type.kind === 'Record' && label !== undefined ? findFieldType(type.parts[0], label) : undefined;
}

/** Returns the declared types of the parameters of `callee`, or none if it has no annotation. */
export function getDeclaredParameters(inference: Inference, callee: Value): readonly Type[] {
  const declared = findDeclaredType(inference, callee);
  return declared ? splitFunctionType(declared)[0] : [];
}

/** Returns the type of argument `index` of `call` after the callee has filled the defaults of its fields. */
export function completeArgumentType(inference: Inference, call: Call, index: number, found: Type): Type {
  if (inference.annotated.declaredTypes.size === 0) return found;
  const declared = getDeclaredParameters(inference, call.callee)[index];
  return declared ? getValidatedType(inference, found, declared, false) : found;
}

/** Returns the type that `value`, which has the type `source`, gets from validation against `target`. */
export function getBoundType(inference: Inference, value: Value, source: Type, target: Type): Type {
  const written =
    value.kind === 'result' && value.computation.kind === 'return' ? value.computation.value : value;
  const isEmptyRecord =
    written.kind === 'map' && written.entries.length === 0 && resolveTerm(target).kind === 'Record';
  return getValidatedType(
    inference,
    isEmptyRecord ? types.createRecordType([], types.CLOSED_ROW) : source,
    target,
    true,
  );
}

/**
 * Returns the type that a value of type `source` has after validation against `target`, as far as the two
 * agree. It has the fields with defaults. If `isAlwaysValidated` is set, it also has the fields of type
 * `Option`, and a Float in place of an Int.
 */
export function getValidatedType(
  inference: Inference,
  source: Type,
  target: Type,
  isAlwaysValidated: boolean,
): Type {
  const results = new Map<Type, Map<Type, Type>>();

  const convertType = (unresolvedFound: Type, unresolvedDeclared: Type): Type => {
    const [found, declared] = [resolveTerm(unresolvedFound), resolveTerm(unresolvedDeclared)];
    const known = results.get(found) ?? new Map<Type, Type>();
    if (!known.has(declared)) {
      // The provisional entry ends the conversion of a cyclic type.
      results.set(found, known.set(declared, found));
      known.set(declared, convertStructure(found, declared));
    }
    return known.get(declared)!;
  };

  const convertStructure = (found: Type, declared: Type): Type => {
    if (found.kind === 'Int' && declared.kind === 'Float' && isAlwaysValidated) return declared;
    if (found.kind === 'List' && declared.kind === 'List')
      return types.createListType(convertType(found.parts[0], declared.parts[0]));
    if (found.kind === 'Map' && declared.kind === 'Map')
      return types.createMapType(convertType(found.parts[0], declared.parts[0]));
    if (found.kind === 'Map' && declared.kind === 'Record')
      return isEmptyMapType(found) ? inference.createFreshVariable() : found;
    if (found.kind === 'Variant' && declared.kind === 'Variant') {
      const payloads = convertFields(found, (tag) => findFieldType(declared.parts[0], tag));
      return types.createVariantType(payloads, getRowTail(found.parts[0]));
    }
    if (found.kind !== 'Record') return found;
    const fields = convertFields(found, (label) => findMemberType(declared, label));
    const rest = getRowTail(found.parts[0]);
    for (const [label, { fallback }] of (declared.kind === 'Record' && declared.writtenFields) || []) {
      const field = fields.get(label);
      const isAbsent = field ? resolveTerm(field).kind === 'Unit' : rest.kind === 'closed';
      const isOption = isAlwaysValidated && getOptionElement(findMemberType(declared, label)!) !== undefined;
      if (isAbsent && (fallback || isOption)) fields.set(label, inference.createFreshVariable());
    }
    return types.createRecordType(fields, rest);
  };

  const convertFields = (
    found: types.LabeledType,
    findTarget: (label: string) => Type | undefined,
  ): Map<string, Type> => {
    const fields = getFields(found.parts[0]);
    for (const [label, field] of fields) {
      const declared = findTarget(label);
      if (declared) fields.set(label, convertType(field, declared));
    }
    return fields;
  };

  /** Whether `map` has the type of `[:]` or of a `use`, whose values nothing else constrains. */
  const isEmptyMapType = (map: types.Container): boolean => resolveTerm(map.parts[0]).kind === 'variable';

  return convertType(source, target);
}
