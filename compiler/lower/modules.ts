/** Lowers modules, `use` and `source`. */
import { posix } from 'node:path';
import { listJavaScriptImports } from '../check/annotations/javascript.ts';
import type * as core from '../check/core.ts';
import { lowerWithRedirects } from './commands.ts';
import { lowerStatements } from './computations.ts';
import { Effect } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import * as n from './nodes.ts';
import { lowerValue } from './values.ts';

/** Returns the function that runs `statements` and then `module`, and returns `{value, bindings}`. */
export function lowerModule(lowering: Lowering, module: core.Module, statements: ir.Statement[] = []): ir.Fn {
  const enclosingModule = lowering.module;
  lowering.module = module;
  lowering.sources.add(module);
  const context: ir.Variable = { kind: 'variable', name: 'cx', isUncaptured: true };
  const value = n.bindTemporary(
    lowerStatements(lowering, module.body, context, statements),
    'value',
    statements,
  );
  const result = n.createRecord(Object.entries({ value, bindings: lowerModuleBindings(lowering, module) }));
  lowering.module = enclosingModule;
  return { context, parameters: [], span: module.body.span, body: n.createBlock(statements, result) };
}

export function lowerModuleBindings(lowering: Lowering, { bindings, scopes }: core.Module): ir.Expression {
  const createFields = (binders: readonly core.Binder[]): [string, ir.Expression][] =>
    binders.map((binder) => [binder.name, lowering.getVariable(binder)]);
  return scopes.reduce<ir.Expression>(
    (earlier, scope) => ({
      kind: 'update',
      target: n.createPureCall('mergeMaps', [earlier, lowering.getVariable(scope)], scope.span),
      fields: new Map(createFields(bindings.filter(({ span }) => span.start > scope.span.start))),
      site: scope.span,
    }),
    n.createRecord(createFields(bindings)),
  );
}

/** Appends `load` and the bindings that it creates to `statements`, and returns its value. */
export function lowerLoad(
  lowering: Lowering,
  load: core.Load,
  cx: ir.Context,
  statements: ir.Statement[],
): ir.Expression {
  const loadCall = lowerWithRedirects(lowering, load, [load.path], n.getUncapturedContext(cx), (inner) =>
    load.javaScript ? lowerJavaScriptImport(lowering, load, inner) : lowerModuleCall(lowering, load, inner),
  );
  if (load.javaScript) return loadCall;
  if (load.form === 'use')
    return n.createPureCall('filterPublicBindings', [n.createPropertyAccess(loadCall, 'bindings')]);
  const loaded = n.bindTemporary(loadCall, 'loaded', statements);
  const target = n.createPropertyAccess(loaded, 'bindings');
  if (load.scope) statements.push(n.createLet(lowering.getVariable(load.scope), target));
  for (const { from, to } of load.imports) {
    const isScope = load.module!.scopes.includes(from);
    const value: ir.Expression = isScope ? target : { kind: 'field', target, key: to.name, site: load.span };
    statements.push(n.createLet(lowering.getVariable(to), value));
  }
  return n.createPropertyAccess(loaded, 'value');
}

/**
 * A script evaluates the module at the `use`, where a grant can refuse it. A library imports it statically, so
 * that the functions that call it can be named exports.
 */
function lowerJavaScriptImport(lowering: Lowering, load: core.Load, cx: ir.Context): ir.Expression {
  const index = listJavaScriptImports(lowering.annotations).findIndex((other) => other.load === load);
  const args: ir.Expression[] = [{ kind: 'import', index }];
  const site = n.createCommandSite(load.span, load.form);
  return lowering.options.target === 'library'
    ? n.createPureCall('bindJavaScript', args, site)
    : n.createContextCall('loadJavaScript', cx, args, site, { effects: Effect.All });
}

function lowerModuleCall(lowering: Lowering, load: core.Load, cx: ir.Context): ir.Expression {
  const { module, span, form } = load;
  if (!module) {
    lowering.recordUnknownLoad(span);
    return lowerDynamicLoad(lowering, load, cx);
  }
  const site = n.createCommandSite(span, form);
  const modulePath = n.createConstant(getModulePath(lowering, module));
  const code: ir.Closure =
    form === 'use'
      ? n.createBody(span, (inner) => n.createFunctionCall(lowering.loaders.get(module)!, inner, [], span))
      : { kind: 'closure', fn: lowerModule(lowering, module) };
  const linked = n.createContextCall('loadLinked', cx, [modulePath, code], site, { effects: Effect.Links });
  if (!lowering.features.has('rereading')) return linked;
  lowering.requireFeatures('rereading', 'handlers');
  const isUnchanged = n.createContextCall('isUnchanged', cx, [modulePath, n.createLocation(module.file)]);
  return n.createIf(isUnchanged, linked, lowerDynamicLoad(lowering, load, cx));
}

function lowerDynamicLoad(lowering: Lowering, load: core.Load, cx: ir.Context): ir.Expression {
  const operands = [
    lowerValue(lowering, load.path, cx),
    n.createConstant(getModulePath(lowering, lowering.module)),
    lowerVisibleBindings(lowering, load),
    n.createArray(lowering.program.overridden.map((name) => n.createConstant(name))),
  ];
  return n.createContextCall('loadFile', cx, operands, n.createCommandSite(load.span, load.form), {
    effects: Effect.All,
    callsEscaped: true,
  });
}

/** Returns a map of the bindings that a sourced file may read. A later binding shadows an earlier one. */
function lowerVisibleBindings(lowering: Lowering, { getVisibleBindings, span }: core.Load): ir.Expression {
  const layers: ir.Expression[] = [];
  let fields: [string, ir.Expression][] = [];
  for (const { binder, isSourcedScope } of getVisibleBindings()) {
    if (isSourcedScope) {
      layers.push(n.createRecord(fields), lowering.getVariable(binder));
      fields = [];
    } else {
      fields.push([binder.name, lowering.getVariable(binder)]);
    }
  }
  return [...layers, n.createRecord(fields)].reduce((earlier, later) =>
    n.createPureCall('mergeMaps', [earlier, later], span),
  );
}

/**
 * Returns the path of a module relative to the program's directory, or its absolute path in a `loaded`
 * target.
 */
function getModulePath({ options, program }: Lowering, { location }: core.Module): string {
  return options.target === 'loaded'
    ? posix.resolve(posix.dirname(program.entry.file.path), location)
    : location;
}

export function lowerScriptName(lowering: Lowering, cx: ir.Context): ir.Expression {
  lowering.requireFeatures('script-path');
  const isRunningFile = lowering.module === lowering.program.entry && lowering.options.target !== 'loaded';
  return n.createContextCall(
    'getScriptPath',
    cx,
    isRunningFile ? [] : [n.createConstant(getModulePath(lowering, lowering.module))],
  );
}
