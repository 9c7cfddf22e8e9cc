/** Finds the interpolations that may extend, in a loop, a string whose characters the program counts. */
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getDefinedFunctions, getOperands } from '../lower/traverse.ts';
import type { CallSite } from './flow.ts';

export function findGrowingTemplates(
  roots: readonly ir.Statement[],
  sites: readonly CallSite[],
): Set<ir.Template> {
  const templates = new Set<ir.Template>();
  // Only a function can repeat, and text that goes to a command or to the output is not extended again.
  const visit = (node: ir.Statement, isInFunction: boolean, isConsumed: boolean): void => {
    if (node.kind === 'template' && isInFunction && !isConsumed) templates.add(node);
    const consumesOperands =
      node.kind === 'primitive' ? !!(node.effects & Effect.Writes) : node.kind === 'array' && isConsumed;
    for (const operand of getOperands(node)) visit(operand, isInFunction, consumesOperands);
    for (const fn of getDefinedFunctions(node)) visit(fn.body, true, false);
  };
  if (sites.some(({ node }) => node.kind === 'primitive' && node.countsCharacters))
    for (const root of roots) visit(root, false, false);
  return templates;
}
