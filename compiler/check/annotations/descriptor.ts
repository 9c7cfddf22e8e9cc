/** Converts a written type to the data that the validator reads. */
import type { FieldDescriptor, TypeDescriptor } from '../../../runtime/features/validation/descriptor.ts';
import { unwrapType, type TypeField, type TypeNode, type VariantType } from '../../syntax/type-ast.ts';
import type { Value } from '../core.ts';
import type { Validation } from '../inference-results.ts';
import { ERROR_RECORD } from '../types/annotation-builder.ts';
import { OPTIONAL_STRING, type Scalar } from '../types/type.ts';
import { getFields } from '../types/rows.ts';

/** `convertDefault` returns the representation of a field's default. */
export function createDescriptor<Default>(
  { type, annotation }: Validation,
  convertDefault: (value: Value) => Default,
): TypeDescriptor<Default> {
  const describeField = (field: TypeField): FieldDescriptor<Default> => ({
    name: field.key,
    type: describeType(field.type),
    ...(field.fallback && { default: convertDefault(annotation.defaults.get(field)!) }),
    ...(field.doc !== undefined && { comment: field.doc }),
  });

  const describeType = (node: TypeNode): TypeDescriptor<Default> => {
    switch (node.kind) {
      case 'named':
        return node.name === 'Error' ? describeErrorRecord() : { kind: node.name };
      case 'variable':
        return { kind: 'Variable', name: node.name };
      case 'union':
        return { kind: 'Literals', values: node.members.map(({ value }) => value) };
      case 'group':
        return describeType(node.body);
      case 'recursive':
        return { kind: 'Recursive', name: node.variable.name, body: describeType(node.body) };
      case 'applied':
        return { kind: node.name, element: describeType(node.element) };
      case 'record':
        return {
          kind: 'Record',
          fields: node.fields.map(describeField),
          ...(node.rest && { rest: node.rest.name }),
        };
      case 'variant': {
        const element = findOptionElement(node);
        if (element) return { kind: 'Option', element: describeType(element) };
        const cases = node.cases.map(({ tag, payload }) => ({
          tag,
          ...(payload && { payload: describeType(payload) }),
        }));
        return { kind: 'Variant', cases, ...(node.rest && { rest: node.rest.name }) };
      }
      case 'thunk':
        return {
          kind: 'Function',
          parameters: node.parameters.map(describeType),
          ...(node.result.kind !== 'bytes' && { result: describeType(node.result) }),
        };
    }
  };

  const descriptor = describeType(type);
  return descriptor.kind === 'Record' && annotation.doc !== undefined
    ? { ...descriptor, comment: annotation.doc }
    : descriptor;
}

function describeErrorRecord(): TypeDescriptor<never> {
  const fields = [...getFields(ERROR_RECORD.parts[0])].filter(([, type]) => type !== OPTIONAL_STRING);
  return {
    kind: 'Record',
    fields: fields.map(([name, type]) => ({ name, type: { kind: (type as Scalar).kind } })),
  };
}

/** Returns `a` if `variant` is `Option a` written in full. */
function findOptionElement({ cases, rest }: VariantType): TypeNode | undefined {
  const none = cases.find(({ tag }) => tag === 'none');
  if (rest || cases.length !== 2 || !none || (none.payload && !isUnitType(none.payload))) return undefined;
  return cases.find(({ tag }) => tag === 'just')?.payload;
}

export function isUnitType(type: TypeNode): boolean {
  const node = unwrapType(type);
  return node.kind === 'named' && node.name === 'Unit';
}
