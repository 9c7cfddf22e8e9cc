import type * as core from '../check/core.ts';
import { getTypeView, type Type } from '../check/index.ts';
import type { Span } from '../syntax/diagnostic.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import { createFunctionCall, createConstant, createPureCall, createVariable } from './nodes.ts';

/**
 * Defines a wrapper for each exported function with Int or Float parameters. The wrapper coerces the
 * arguments from JavaScript, so that kind inference can still specialize the function itself.
 */
export function defineExportWrappers(lowering: Lowering): ir.Define[] {
  return lowering.program.entry.bindings.flatMap((binder) => {
    const definition = createExportWrapper(lowering, binder);
    if (!definition) return [];
    const wrapper = { ...createVariable(`${binder.name}-wrapper`), definition };
    lowering.rebindVariable(binder, wrapper);
    return { kind: 'define', variables: [wrapper] };
  });
}

function createExportWrapper(lowering: Lowering, binder: core.Binder): ir.Fn | undefined {
  const wrapped = lowering.getVariable(binder);
  const type = getTypeView(lowering.checked.getBinderType(binder));
  if (!wrapped.definition || type.kind !== 'Thunk') return undefined;
  const { signature, span } = wrapped.definition;
  const context = createVariable('cx');
  const parameters = wrapped.definition.parameters.map(({ name }) => createVariable(name));
  const args = parameters.map((parameter, index) =>
    coerceNumericArgument(parameter, type.parameters[index], span),
  );
  if (args.every((arg) => arg.kind === 'variable')) return undefined;
  return { context, parameters, signature, span, body: createFunctionCall(wrapped, context, args, span) };
}

function coerceNumericArgument(value: ir.Variable, type: Type | undefined, site: Span): ir.Expression {
  const kind = type && getTypeView(type).kind;
  if (kind === 'Int') return createPureCall('expectInt', [value], site);
  return kind === 'Float'
    ? { kind: 'operation', operator: '*', left: value, right: createConstant(1), site }
    : value;
}
