import { findFieldType, getFields, getRowTail } from './rows.ts';
import {
  GENERIC_LEVEL,
  resolveTerm,
  createTypeVariable,
  type ComputationType,
  type Container,
  type LabeledType,
  type Scalar,
  type Term,
  type Type,
} from './type.ts';

/** An uncurried computation type. */
export interface Signature {
  readonly parameters: readonly Type[];
  readonly route: 'value' | 'bytes' | 'either';
  readonly result: Type;
}

/**
 * The head constructor of a solved type. `identity` is the representative node, which identifies variables
 * and cycles.
 */
export type TypeView = { readonly identity: Type } & (
  | { readonly kind: 'Variable' | Scalar['kind'] }
  | { readonly kind: Container['kind']; readonly element: Type }
  | { readonly kind: LabeledType['kind']; readonly fields: ReadonlyMap<string, Type>; readonly open: boolean }
  | ({ readonly kind: 'Thunk' } & Signature)
);

export function getTypeView(type: Type): TypeView {
  const identity = resolveTerm(type);
  switch (identity.kind) {
    case 'variable':
      return { kind: 'Variable', identity };
    case 'List':
    case 'Map':
    case 'Handle':
      return { kind: identity.kind, identity, element: identity.parts[0] };
    case 'Record':
    case 'Variant': {
      const [row] = identity.parts;
      return {
        kind: identity.kind,
        identity,
        fields: getFields(row),
        open: getRowTail(row).kind !== 'closed',
      };
    }
    case 'Thunk':
      return { kind: 'Thunk', identity, ...getSignature(identity.parts[0]) };
    default:
      return { kind: identity.kind, identity };
  }
}

/** Splits `computation` into its parameters and its body. The body is an arrow only if the type is cyclic. */
export function uncurryType(computation: ComputationType): [parameters: Type[], body: ComputationType] {
  const parameters = new Map<Term, Type>();
  let body = resolveTerm(computation);
  for (; body.kind === 'arrow' && !parameters.has(body); body = resolveTerm(body.parts[1])) {
    parameters.set(body, body.parts[0]);
  }
  return [[...parameters.values()], body];
}

function getSignature(computation: ComputationType): Signature {
  const [parameters, body] = uncurryType(computation);
  if (body.kind !== 'returner')
    return { parameters, route: 'either', result: createTypeVariable(GENERIC_LEVEL) };
  const { kind } = resolveTerm(body.parts[0]);
  return { parameters, route: kind === 'variable' ? 'either' : kind, result: body.parts[1] };
}

/** Returns `a` if `type` is `Stream a`. */
export function getStreamElement(type: Type): Type | undefined {
  const stream = resolveTerm(type);
  if (stream.kind !== 'Variant' || !findFieldType(stream.parts[0], 'done')) return undefined;
  const more = findFieldType(stream.parts[0], 'more');
  const cell = more && resolveTerm(more);
  if (cell?.kind !== 'Record') return undefined;
  const tail = findFieldType(cell.parts[0], 'tail');
  return tail && resolveTerm(tail).kind === 'Thunk' ? findFieldType(cell.parts[0], 'head') : undefined;
}

/** Returns `a` if `type` is `Option a`: the closed variant of `just a` and `none`. */
export function getOptionElement(type: Type): Type | undefined {
  const view = getTypeView(type);
  if (view.kind !== 'Variant' || view.open || view.fields.size !== 2) return undefined;
  const none = view.fields.get('none');
  return none && resolveTerm(none).kind === 'Unit' ? view.fields.get('just') : undefined;
}

/** Whether `type` is that of a block or function whose payload is its output. */
export function isByteRoutedThunk(type: Term): boolean {
  const [, body] = splitFunctionType(type);
  return body !== undefined && getGroundRoute(body) === 'bytes';
}

/** Whether `type` is a variant with the tag `just`, such as an `Option` or the open result of `first`. */
export function isOptional(type: Type): boolean {
  const variant = resolveTerm(type);
  return variant.kind === 'Variant' && findFieldType(variant.parts[0], 'just') !== undefined;
}

/** Returns the representatives of `roots` and of all their subterms. */
export function collectSubterms(roots: readonly Term[]): Set<Term> {
  const terms = new Set(roots.map(resolveTerm));
  for (const term of terms) for (const part of term.parts) terms.add(resolveTerm(part));
  return terms;
}

/** Whether a thunk type occurs anywhere in `type`. */
export function containsThunk(type: Type): boolean {
  return [...collectSubterms([type])].some(({ kind }) => kind === 'Thunk');
}

/** Returns the kind of the value that a computation of `type` returns, or `arrow` if it lacks arguments. */
export function getResultKind(type: ComputationType | undefined): Type['kind'] | 'arrow' | undefined {
  const computation = type && resolveTerm(type);
  return computation?.kind === 'returner' ? resolveTerm(computation.parts[1]).kind : computation?.kind;
}

/** Returns the route of `computation`, unless it is unsolved or still takes an argument. */
export function getGroundRoute(computation: ComputationType): 'value' | 'bytes' | undefined {
  const type = resolveTerm(computation);
  const route = type.kind === 'returner' ? resolveTerm(type.parts[0]).kind : 'variable';
  return route === 'variable' ? undefined : route;
}

/** Like `uncurryType`, for the type of a block or function. Any other type has neither parameters nor a body. */
export function splitFunctionType(type: Term): [parameters: Type[], body?: ComputationType] {
  const thunk = resolveTerm(type);
  return thunk.kind === 'Thunk' ? uncurryType(thunk.parts[0]) : [[]];
}
