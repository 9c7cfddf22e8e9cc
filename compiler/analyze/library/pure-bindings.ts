import type { Analysis } from '../index.ts';
import { Effect } from '../../lower/ir.ts';
import type * as ir from '../../lower/ir.ts';
import { createBlock } from '../../lower/nodes.ts';
import type { LoweredProgram } from '../../lower/program.ts';
import { getOperands, visitAll, getBoundVariables } from '../../lower/traverse.ts';
import { cloneNode } from './clone.ts';

/** The statement that binds a variable which an import cannot evaluate. */
export interface Deferral {
  readonly statement: ir.Statement;
  readonly effects: ir.Effects;
  /** A deferred variable that the statement reads, if it has no effect of its own. */
  readonly dependency: ir.Variable | undefined;
}

export interface PureBindingPartition {
  /** The bindings that importing a library may evaluate: they have no observable effect, and they terminate. */
  readonly pureStatements: readonly ir.Statement[];
  readonly pureVariables: ReadonlySet<ir.Variable>;
  readonly deferrals: ReadonlyMap<ir.Variable, Deferral>;
  /** The script without them. */
  readonly remainingScript: ir.Fn;
}

export function partitionPureBindings(
  { entry: script, modules, features }: LoweredProgram,
  analysis: Analysis,
): PureBindingPartition {
  const { statements, result } = script.body as ir.Block;
  const pureStatements: ir.Statement[] = [];
  const impureStatements: ir.Statement[] = [];
  const pureVariables = new Set<ir.Variable>();
  const deferrals = new Map<ir.Variable, Deferral>();
  const outerVariables = new Set<unknown>([script.context, ...modules.variables]);
  const isFree = (node: unknown): boolean =>
    outerVariables.has(node) || pureVariables.has(node as ir.Variable);
  for (const statement of statements) {
    const variables = getBoundVariables(statement);
    const effects = analysis.getEffects(statement) & ~(Effect.Loops | Effect.Links);
    const dependency = effects === 0 ? findDeferredVariable(statement, deferrals) : undefined;
    const isPure = variables.length > 0 && effects === 0 && !dependency;
    (isPure ? pureStatements : impureStatements).push(statement);
    for (const variable of variables) {
      if (isPure) pureVariables.add(variable);
      else deferrals.set(variable, { statement, effects, dependency });
    }
    // The import's context is not that of a run, so the script evaluates a copy for the `$STATUS` that it sets.
    if (isPure && statement.kind === 'let' && features.has('status') && maySetStatus(statement.value))
      impureStatements.push(cloneNode(statement.value, isFree));
  }
  return {
    pureStatements,
    pureVariables,
    deferrals,
    remainingScript: { ...script, body: createBlock(impureStatements, result) },
  };
}

function findDeferredVariable(
  statement: ir.Statement,
  deferrals: ReadonlyMap<ir.Variable, Deferral>,
): ir.Variable | undefined {
  let found: ir.Variable | undefined;
  visitAll(statement, (node) => {
    if (node.kind === 'variable' && deferrals.has(node)) found ??= node;
  });
  return found;
}

function maySetStatus(node: ir.Statement): boolean {
  const usesContext = 'context' in node && node.context !== undefined;
  return usesContext || getOperands(node).some(maySetStatus);
}
