/** The top-level statements that change the directory or the aliases, which a call of an export must repeat. */
import { Effect } from '../../lower/ir.ts';
import type * as ir from '../../lower/ir.ts';
import { getDefinedFunctions, getOperands, visitAll, getBoundVariables } from '../../lower/traverse.ts';
import type { DefinitionResolver } from './definitions.ts';
import type { Reachability, PrimitiveQuery } from './reachability.ts';

export interface ShellSetup {
  /** The statements that change the shell, and those that compute their variables, in source order. */
  readonly statements: readonly ir.Statement[];
  /** Why a call cannot repeat `statements`, if it cannot. */
  readonly blocker?: { readonly change: ir.Primitive; readonly cause: ir.Primitive; readonly reason: string };
}

export const UNREPEATABLE_QUERY: PrimitiveQuery = {
  matches: (node) => getUnrepeatableReason(node) !== undefined,
  sameShellOnly: false,
};

export function findShellSetup(statements: readonly ir.Statement[], reachability: Reachability): ShellSetup {
  const findChange = reachability.createFinder({
    matches: ({ effects }) => (effects & Effect.ChangesShell) !== 0,
    sameShellOnly: true,
  });
  const findCause = reachability.createFinder(UNREPEATABLE_QUERY);
  const selected: ir.Statement[] = [];
  /** Each variable that a selected statement reads, with the change that depends on it. */
  const required = new Map<ir.Variable, ir.Primitive>();
  for (const statement of statements.toReversed()) {
    const bound = getBoundVariables(statement);
    const change = findChange(statement) ?? bound.map((variable) => required.get(variable)).find(Boolean);
    if (!change) continue;
    const cause = findCause(statement);
    if (cause) return { statements: [], blocker: { change, cause, reason: getUnrepeatableReason(cause)! } };
    selected.push(statement);
    visitAll(statement, (node) => {
      for (const variable of getVariablesRead(node)) required.set(variable, change);
    });
  }
  return { statements: selected.reverse() };
}

export function getUnrepeatableReason({ effects, unrepeatableReason }: ir.Primitive): string | undefined {
  if (unrepeatableReason) return unrepeatableReason;
  if (effects === Effect.All) return 'loads a file that is unknown at compile time';
  return effects & Effect.Suspends ? 'uses a pipeline, a redirect, a worker or standard input' : undefined;
}

function getVariablesRead(node: ir.Statement): ir.Variable[] {
  if (node.kind === 'variable') return [node];
  const context = node.kind === 'shell-scope' ? node.outer : 'context' in node ? node.context : undefined;
  return context ? [context.kind === 'uncaptured' ? context.context : context] : [];
}

/** Whether `value` is, or contains, a function whose behavior can depend on the directory or the aliases. */
export function dependsOnShell(value: ir.Expression, resolver: DefinitionResolver): boolean {
  if (isScalar(resolver.resolve(value))) return false;
  const nodes = new Set<ir.Statement>([value]);
  for (const node of nodes) {
    if (node.kind === 'primitive' && usesShell(node)) return true;
    const isReference = node.kind === 'variable' || node.kind === 'field';
    const resolved = isReference ? resolver.resolve(node) : node;
    const functions =
      node.kind === 'variable' && node.definition ? [node.definition] : getDefinedFunctions(node);
    for (const next of resolved === node ? getOperands(node) : [resolved]) nodes.add(next);
    for (const fn of functions) nodes.add(fn.body);
  }
  return false;
}

function isScalar(node: ir.Expression): boolean {
  return (
    node.kind === 'operation' || node.kind === 'template' || (node.kind === 'primitive' && !!node.result)
  );
}

function usesShell({ effects, isShellIndependent }: ir.Primitive): boolean {
  return (effects & (Effect.Reads | Effect.ChangesShell)) !== 0 && !isShellIndependent;
}
