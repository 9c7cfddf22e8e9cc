/** Derives from a builtin's declared type what it does with the result of each callback. */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { resolveTerm, type Type } from './type.ts';
import { uncurryType, collectSubterms } from './view.ts';

/**
 * - `iterated`: ignores it, and calls the callback for each item, as `for` does.
 * - `ignored`: ignores it, as `attempt` and `succeeds` do.
 * - `returned`: returns it, as `retry` does.
 * - `collected`: returns a list of the results, as `map` does.
 * - `key`: orders items by it, as `sort-list-by` does.
 * - `consumed`: any other use.
 */
export type CallbackRole = 'iterated' | 'ignored' | 'returned' | 'collected' | 'key' | 'consumed';

/** Returns the role of each parameter of `builtin`, whose type is `scheme`; undefined if it is no callback. */
export function getCallbackRoles(builtin: Builtin, scheme: Type): (CallbackRole | undefined)[] {
  if (scheme.kind !== 'Thunk' || builtin.handlerOperation) return [];
  const [parameters, body] = uncurryType(scheme.parts[0]);
  if (body.kind !== 'returner') return [];
  return parameters.map((parameter) => getRole(resolveTerm(parameter), resolveTerm(body.parts[1])));
}

function getRole(parameter: Type, builtinResult: Type): CallbackRole | undefined {
  if (parameter.kind !== 'Thunk') return undefined;
  const [inputs, body] = uncurryType(parameter.parts[0]);
  if (body.kind !== 'returner' || resolveTerm(body.parts[0]).kind !== 'variable') return 'consumed';
  const result = resolveTerm(body.parts[1]);
  if (result.kind !== 'variable' || collectSubterms(inputs).has(result)) return 'consumed';
  if (builtinResult === result) return 'returned';
  if (builtinResult.kind === 'List' && resolveTerm(builtinResult.parts[0]) === result) return 'collected';
  if (collectSubterms([builtinResult]).has(result)) return 'consumed';
  if (inputs.length === 0) return 'ignored';
  return builtinResult.kind === 'Unit' ? 'iterated' : 'key';
}
