import { findDeclaredType } from './annotations/declared-types.ts';
import type { Binder, Index, Module } from './core.ts';
import type { Inference } from './infer/inference.ts';
import { getModuleMembers } from './infer/modules.ts';
import type { Type } from './types/type.ts';
import { getTypeView } from './types/view.ts';

/** Type queries for the language server and the declaration generator. An unknown type is a type variable. */
export interface TypeQueries {
  getBinderType(binder: Binder): Type;
  getIndexType(index: Index): Type;
  /** The known fields of `$binder[key]…`; for a linked module, its public bindings. */
  getKnownFields(binder: Binder, keys: readonly string[]): ReadonlyMap<string, Type>;
  /** The module bound by `let binder = use 'file'`. */
  getBoundModule(binder: Binder): Module | undefined;
  /** The commands that have a named alias or handler which may intercept every call. */
  getHandledCommands(): string[];
}

export function createTypeQueries(inference: Inference): TypeQueries {
  const getBinderType = (binder: Binder): Type =>
    inference.annotated.declaredTypes.get(binder) ??
    inference.bindings.get(binder)?.scheme ??
    inference.createFreshVariable();
  return {
    getBinderType,
    getIndexType: (index) =>
      findDeclaredType(inference, index) ??
      inference.indexTypes.find((entry) => entry.index === index)?.type ??
      inference.createFreshVariable(),
    getBoundModule: (binder) => inference.bindings.get(binder)?.module,
    getHandledCommands: () => inference.handlerAnalysis.getHandledCommands(),
    getKnownFields(binder, keys) {
      const members = getModuleMembers(inference, binder);
      if (!members) return getFieldsAtPath(getBinderType(binder), keys);
      const [name, ...rest] = keys;
      if (name === undefined)
        return new Map([...members].map(([key, member]) => [key, getBinderType(member)]));
      const member = members.get(name);
      return getFieldsAtPath(member && getBinderType(member), rest);
    },
  };
}

function getFieldsAtPath(
  type: Type | undefined,
  [key, ...rest]: readonly string[],
): ReadonlyMap<string, Type> {
  const view = type && getTypeView(type);
  if (view?.kind === 'Record')
    return key === undefined ? view.fields : getFieldsAtPath(view.fields.get(key), rest);
  const isCollection = view?.kind === 'List' || view?.kind === 'Map';
  return isCollection && key !== undefined ? getFieldsAtPath(view.element, rest) : new Map();
}
