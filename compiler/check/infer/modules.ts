import { checkImport } from '../annotations/javascript.ts';
import type { Binder, Load, Module, Index } from '../core.ts';
import { isPublicName, getLiteralString } from '../nodes.ts';
import { createMapType, createValueReturner, STRING, type ComputationType } from '../types/type.ts';
import { HandlerScope } from './handler-scope.ts';
import { inferAtBoundary } from './boundaries.ts';
import { inferStatement, RETURNS_UNIT } from './computations.ts';
import type { Inference } from './inference.ts';
import { inferValue } from './values.ts';

/**
 * Returns the type of the module's last statement. Each statement is a boundary, which solves its deferred
 * constraints.
 */
export function inferModule(inference: Inference, { body }: Module): ComputationType {
  const mark = inference.handlers.mark();
  let type: ComputationType = RETURNS_UNIT;
  for (const statement of body.statements) {
    type = inferAtBoundary(inference, () => inferStatement(inference, statement));
  }
  inference.handlers.restore(mark);
  return type;
}

export function inferLoad(inference: Inference, load: Load): ComputationType {
  const { form, path, module } = load;
  const { handlerAnalysis } = inference;
  inference.expectType(inferValue(inference, path), STRING, path.span, { kind: 'load-path' });
  if (load.javaScript) {
    checkImport(inference, load, load.javaScript);
    return createValueReturner(inference.createFreshVariable());
  }
  if (module) inference.linksModules = true;
  if (!module) {
    // The file's functions may run a block under any handler, and a sourced file may install aliases.
    const installation = handlerAnalysis.addUnknownInstallation();
    if (form === 'source') installation.activeFrom = handlerAnalysis.advanceSequence();
    handlerAnalysis.hasDynamicSource ||= form === 'source';
  } else if (form === 'use') {
    inferUsedModule(inference, module);
  } else {
    inferModule(inference, module);
    for (const { from, to } of load.imports) {
      const binding = inference.bindings.get(from);
      if (binding) inference.bindings.set(to, binding);
      const declared = inference.annotated.declaredTypes.get(from);
      if (declared) inference.annotated.declaredTypes.set(to, declared);
    }
  }
  return createValueReturner(
    form === 'use' ? createMapType(inference.createFreshVariable()) : inference.createFreshVariable(),
  );
}

/** Infers `module` once, with an empty handler scope, so that the result is independent of the `use` site. */
function inferUsedModule(inference: Inference, module: Module): void {
  const { handlerAnalysis, handlers } = inference;
  const known = inference.usedModules.get(module);
  if (known) return handlerAnalysis.addEntryPoint(known.region);

  const region = handlerAnalysis.createRegion({ escapes: false });
  // A dynamic `source` in the module may have rebound any of its names.
  const binders = module.scopes.length > 0 ? [] : module.bindings.filter(({ name }) => isPublicName(name));
  inference.usedModules.set(module, {
    region,
    members: new Map(binders.map((binder) => [binder.name, binder])),
  });
  inference.handlers = new HandlerScope();
  handlerAnalysis.visitRegion(region, () => inferModule(inference, module));
  inference.handlers = handlers;
  for (const binder of binders) {
    const block = inference.bindings.get(binder)?.block;
    if (block) block.region.escapes = true;
  }
}

/** If `binder` is bound to a linked module, returns the members that `$binder[key]` resolves to statically. */
export function getModuleMembers(
  inference: Inference,
  binder: Binder,
): ReadonlyMap<string, Binder> | undefined {
  const module = inference.bindings.get(binder)?.module;
  return module && inference.usedModules.get(module)?.members;
}

/** Returns the binder of the member that `index` reads, if its target is a linked module and its key a literal. */
export function findIndexedMember(inference: Inference, { target, key }: Index): Binder | undefined {
  if (target.kind !== 'variable') return undefined;
  return getModuleMembers(inference, target.binder)?.get(getLiteralString(key) ?? '');
}
