import { getFields, getRowTail } from '../check/types/rows.ts';
import {
  resolveTerm,
  createTypeVariable,
  type ComputationType,
  type LabeledType,
  type Scalar,
  type Type,
  type Variable,
} from '../check/types/type.ts';
import { isOptional, uncurryType } from '../check/types/view.ts';

/** The outermost constructor of a type as JavaScript sees it: rows are flattened and functions are uncurried. */
export type HostType =
  | { readonly kind: Scalar['kind'] | 'Handle'; readonly members?: Scalar['members'] }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'List' | 'Map'; readonly element: Type }
  | LabeledHostType
  | FunctionHostType;

export interface LabeledHostType {
  readonly kind: 'Record' | 'Variant';
  readonly labels: readonly (readonly [label: string, type: Type])[];
  readonly writtenFields: LabeledType['writtenFields'];
  /** The row variable of an open record or variant. */
  readonly rest: Variable | undefined;
}

export interface FunctionHostType {
  readonly kind: 'Function';
  readonly parameters: readonly Type[];
  /** `stdout` if the function's payload is its output. */
  readonly result: Type | 'stdout';
}

export function toHostType(unresolved: Type): HostType {
  const type = resolveTerm(unresolved);
  switch (type.kind) {
    case 'variable':
      return { kind: 'variable', variable: type };
    case 'List':
    case 'Map':
      return { kind: type.kind, element: type.parts[0] };
    case 'Record':
    case 'Variant':
      return convertLabeledType(type);
    case 'Thunk':
      return convertComputation(type.parts[0]);
    case 'Handle':
      return { kind: type.kind };
    default:
      return { kind: type.kind, members: type.members };
  }
}

/**
 * Returns `a` if `type` is `Option a`, or the type of a `case` with only its arms. An Option of an Option is not
 * one, since a bare payload would be ambiguous.
 */
export function findOptionElement(type: HostType): Type | undefined {
  if (type.kind !== 'Variant' || type.rest || type.labels.length !== 2) return undefined;
  const payloads = new Map(type.labels);
  const [just, none] = [payloads.get('just'), payloads.get('none')];
  return just && none && !isOptional(just) && ['Unit', 'variable'].includes(resolveTerm(none).kind)
    ? just
    : undefined;
}

function convertLabeledType({ kind, parts: [row], writtenFields }: LabeledType): LabeledHostType {
  const rest = getRowTail(row);
  return {
    kind,
    labels: [...getFields(row)],
    writtenFields,
    rest: rest.kind === 'variable' ? rest : undefined,
  };
}

/** An unresolved route or computation type is chosen by the JavaScript side, so it is treated as returning a value. */
function convertComputation(computation: ComputationType): FunctionHostType {
  const [parameters, body] = uncurryType(computation);
  if (body.kind === 'variable') return { kind: 'Function', parameters, result: body };
  // An infinitely curried (recursive) function type has no final result type.
  if (body.kind === 'arrow') return { kind: 'Function', parameters, result: createTypeVariable(0) };
  const [route, result] = body.parts;
  return { kind: 'Function', parameters, result: resolveTerm(route).kind === 'bytes' ? 'stdout' : result };
}
