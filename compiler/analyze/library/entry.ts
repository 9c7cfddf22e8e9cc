import type * as core from '../../check/core.ts';
import { isPublicName } from '../../check/nodes.ts';
import type { Diagnostic } from '../../syntax/diagnostic.ts';
import type { Analysis } from '../index.ts';
import { partitionPureBindings } from './pure-bindings.ts';
import type * as ir from '../../lower/ir.ts';
import { cloneNode } from './clone.ts';
import { DefinitionResolver } from './definitions.ts';
import { mayContainBigint } from './integer-bounds.ts';
import { findOmittedBindings, createShellSetupWarning } from './omitted-bindings.ts';
import { Reachability } from './reachability.ts';
import { dependsOnShell, findShellSetup } from './shell-setup.ts';
import type { LoweredProgram } from '../../lower/program.ts';
import * as n from '../../lower/nodes.ts';

export interface NamedExport {
  readonly binder: core.Binder;
  /** Whether it is a constant that is not known to contain only safe integers. */
  readonly mayContainBigint: boolean;
}

export interface LibraryEntry {
  readonly entry: ir.Fn;
  readonly exports: readonly NamedExport[];
  readonly warnings: readonly Diagnostic[];
}

/** Converts the entry of `program` into the function that an import evaluates. It returns the `Definitions` of a `RalLibrary`. */
export function createLibraryEntry(program: LoweredProgram, analysis: Analysis): LibraryEntry {
  const { entry: script, modules, bindings } = program;
  const getVariable = (binder: core.Binder): ir.Variable => bindings.get(binder)!;
  const { pureStatements, pureVariables, deferrals, remainingScript } = partitionPureBindings(
    program,
    analysis,
  );
  const impureStatements = remainingScript.body.kind === 'block' ? remainingScript.body.statements : [];
  // The script's result is left out: it makes every binding escape, but only after the last statement.
  const roots: ir.Statement[] = [modules, ...pureStatements, ...impureStatements];
  const resolver = new DefinitionResolver(roots);
  const reachability = new Reachability(roots, resolver);
  const { statements, blocker } = findShellSetup(impureStatements, reachability);

  const candidates = [...bindings.keys()].filter(
    (binder) => isPublicName(binder.name) && pureVariables.has(getVariable(binder)),
  );
  const changesShell = statements.length > 0 || blocker !== undefined;
  const dependents = new Set(
    candidates.filter((binder) => changesShell && dependsOnShell(getVariable(binder), resolver)),
  );
  const binders = blocker ? candidates.filter((binder) => !dependents.has(binder)) : candidates;

  const definitions = new Map<string, ir.Expression>([
    ['exports', n.createRecord(binders.map((binder) => [binder.name, getVariable(binder)]))],
    ['script', { kind: 'closure', fn: remainingScript }],
  ]);
  if (!blocker && dependents.size > 0) {
    const freeVariables = new Set<unknown>([...pureVariables, ...modules.variables]);
    const fn = cloneNode<ir.Fn>({ ...script, body: n.createBlock(statements, n.UNIT) }, (node) =>
      freeVariables.has(node),
    );
    definitions.set('setUpShell', { kind: 'closure', fn });
    definitions.set(
      'shellDependents',
      n.createArray([...dependents].map(({ name }) => n.createConstant(name))),
    );
  }
  return {
    entry: { ...script, body: n.createBlock(pureStatements, n.createRecord(definitions)) },
    exports: binders.map((binder) => ({
      binder,
      mayContainBigint: mayContainBigint(getVariable(binder), resolver),
    })),
    warnings: [
      ...(blocker && dependents.size > 0 ? [createShellSetupWarning([...dependents], blocker)] : []),
      ...findOmittedBindings(bindings, deferrals, reachability),
    ],
  };
}
