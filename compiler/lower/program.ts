import type { PrecompiledPattern } from '../../runtime/builtins/regex/engine/patterns.ts';
import type * as core from '../check/core.ts';
import type { Span } from '../syntax/diagnostic.ts';
import { lowerStatements } from './computations.ts';
import { defineExportWrappers } from './export-wrappers.ts';
import { LOWERING_FEATURES, OPEN_FEATURES, type Feature } from './features.ts';
import type * as ir from './ir.ts';
import { Lowering, type CheckedProgram, type LoweringOptions } from './lowering.ts';
import { lowerModuleBindings, lowerModule } from './modules.ts';
import * as n from './nodes.ts';
import { findRequiredVariables, type RequiredVariables } from './required-variables.ts';

export interface LoweredProgram extends RequiredVariables {
  /** The functions that load linked modules, which are in scope in `entry`. */
  readonly modules: ir.Define;
  readonly entry: ir.Fn;
  /** The variable of each top-level binding of the entry file. */
  readonly bindings: ReadonlyMap<core.Binder, ir.Variable>;
  /** The features that the program itself uses. */
  readonly features: ReadonlySet<Feature>;
  readonly sources: readonly core.Module[];
  readonly commands: readonly string[];
  readonly patterns: ReadonlyMap<string, PrecompiledPattern>;
  readonly unknownLoads: readonly Span[];
  readonly computedCommands: readonly Span[];
}

/** Translates `checked` to the IR. The code supports `extraFeatures` as well as those that it needs. */
export function lowerProgram(
  checked: CheckedProgram,
  options: LoweringOptions,
  extraFeatures: readonly Feature[] = [],
): LoweredProgram {
  // Lower with the minimal `features`; repeat until they include each lowering feature in `lowering.usedFeatures`.
  const features = new Set([...getTargetFeatures(options), ...extraFeatures]);
  for (;;) {
    const lowering = new Lowering(checked, options, features);
    const modules = lowerUsedModules(lowering);
    const entry = options.target === 'loaded' ? lowerLoadedEntry(lowering) : lowerScriptEntry(lowering);
    const missing = LOWERING_FEATURES.filter(
      (feature) => lowering.usedFeatures.has(feature) && !features.has(feature),
    );
    if (missing.length === 0) return createLoweredProgram(lowering, modules, entry);
    for (const feature of missing) features.add(feature);
  }
}

function getTargetFeatures({ target, audit, specialize }: LoweringOptions): readonly Feature[] {
  if (target === 'loaded' || specialize === false) return OPEN_FEATURES;
  if (audit) return ['audit', 'status'];
  return target === 'library' ? ['handlers'] : [];
}

function lowerUsedModules(lowering: Lowering): ir.Define {
  const { used } = lowering.program;
  for (const module of used)
    lowering.loaders.set(module, n.createVariable(`load-${/[^/.]*(?=[^/]*$)/.exec(module.location)![0]}`));
  for (const module of used) lowering.loaders.get(module)!.definition = lowerModule(lowering, module);
  return { kind: 'define', variables: [...lowering.loaders.values()] };
}

function lowerLoadedEntry(lowering: Lowering): ir.Fn {
  const inherited = n.createVariable('inherited');
  const statements = lowering.program.inherited.map((binder) =>
    n.createLet(lowering.getVariable(binder), {
      kind: 'field',
      target: inherited,
      key: binder.name,
      site: binder.span,
    }),
  );
  return { ...lowerModule(lowering, lowering.program.entry, statements), parameters: [inherited] };
}

function lowerScriptEntry(lowering: Lowering): ir.Fn {
  const { options, program, annotations } = lowering;
  const context: ir.Variable = { kind: 'variable', name: 'cx', isUncaptured: true };
  const statements: ir.Statement[] = [];
  const last = lowerStatements(lowering, program.entry.body, context, statements);
  const endsInAudit = program.entry.body.statements.at(-1)?.kind === 'audit';
  const returnsValue = options.audit || options.target === 'library';

  let value: ir.Expression = n.UNIT;
  if (returnsValue || endsInAudit || annotations.endsInBool)
    value = n.bindTemporary(last, 'value', statements);
  else statements.push(last);

  let status: ir.Expression = n.createConstant(0n);
  if (endsInAudit) status = n.createPropertyAccess(value, 'status');
  else if (annotations.endsInBool)
    status = n.createIf(n.createStrictEquality(value, false), n.createConstant(1n), status);

  const resultFields = new Map(Object.entries({ status, value }));
  if (options.target === 'library') {
    for (const wrapper of defineExportWrappers(lowering)) statements.push(wrapper);
    resultFields.set(
      'bindings',
      n.createPureCall('filterPublicBindings', [lowerModuleBindings(lowering, program.entry)]),
    );
  }
  const body: ir.Block = {
    kind: 'block',
    statements,
    result: returnsValue ? n.createRecord(resultFields) : status,
  };
  return { context, parameters: [], span: program.entry.body.span, body };
}

function createLoweredProgram(lowering: Lowering, modules: ir.Define, entry: ir.Fn): LoweredProgram {
  return {
    modules,
    entry,
    bindings: new Map(
      lowering.program.entry.bindings.map((binder) => [binder, lowering.getVariable(binder)]),
    ),
    features: lowering.usedFeatures,
    sources: [...lowering.sources],
    commands: [...lowering.commands].sort(),
    ...findRequiredVariables(lowering),
    patterns: lowering.patterns,
    unknownLoads: [...lowering.unknownLoads],
    computedCommands: [...lowering.computedCommands],
  };
}
