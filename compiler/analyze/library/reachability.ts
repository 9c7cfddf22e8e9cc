/**
 * Finds the primitives that a top-level statement can execute. The effect analysis is too coarse: it assumes
 * that any command can call any exported function as a handler, and that a `cd` escapes from any block.
 */
import { Effect } from '../../lower/ir.ts';
import type * as ir from '../../lower/ir.ts';
import { getOperands, visitAll } from '../../lower/traverse.ts';
import type { DefinitionResolver } from './definitions.ts';

export interface PrimitiveQuery {
  matches(node: ir.Primitive): boolean;
  /** Skips the code that runs on a copy of the shell: blocks, pipeline stages, audits and workers. */
  readonly sameShellOnly: boolean;
}

export class Reachability {
  /** The functions that are used as values, and so may be the target of a call that cannot be resolved. */
  private readonly escapedFunctions = new Set<ir.Fn>();
  private readonly aliasHandlers: ir.Expression[] = [];

  constructor(
    roots: readonly ir.Statement[],
    private readonly resolver: DefinitionResolver,
  ) {
    for (const root of roots) visitAll(root, (node) => this.recordEscapes(node));
  }

  /** Returns a function that finds a primitive which matches `query` and which a statement may execute. */
  createFinder(query: PrimitiveQuery): (statement: ir.Statement) => ir.Primitive | undefined {
    // Nodes that reach no match are not visited again for later statements.
    const visited = new Set<ir.Statement>();
    return (statement) => {
      const pending = [statement];
      for (let node = pending.pop(); node; node = pending.pop()) {
        if (visited.has(node)) continue;
        visited.add(node);
        if (node.kind === 'primitive' && query.matches(node)) {
          visited.clear();
          return node;
        }
        if (query.sameShellOnly && node.kind === 'shell-scope') continue;
        for (const operand of getOperands(node)) pending.push(operand);
        if (query.sameShellOnly && copiesShell(node)) continue;
        for (const fn of this.getCallees(node)) pending.push(fn.body);
      }
      return undefined;
    };
  }

  private recordEscapes(node: ir.Statement): void {
    if (node.kind === 'primitive' && node.handlerIndex !== undefined)
      this.aliasHandlers.push(node.args[node.handlerIndex]!);
    for (const operand of node.kind === 'call' ? node.args : getOperands(node)) {
      if (operand.kind === 'variable' && operand.definition) this.escapedFunctions.add(operand.definition);
    }
    if (node.kind === 'closure' && node.fn.signature) this.escapedFunctions.add(node.fn);
  }

  private getCallees(node: ir.Statement): ir.Fn[] {
    if (node.kind === 'call') return this.getTargets(node.callee, node.args.length);
    if (node.kind !== 'primitive') return [];
    if (node.callsHandlers) return this.getAliasTargets();
    const callsAnyArgument = node.callsEscaped && !node.callbacks?.size;
    return node.args.flatMap((arg, index) => {
      const argumentCount = node.callbacks?.get(index);
      if (argumentCount !== undefined) return this.getTargets(arg, argumentCount);
      const bodies = (arg.kind === 'array' ? arg.items : [arg]).flatMap((item) =>
        item.kind === 'closure' && !item.fn.signature ? [item.fn] : [],
      );
      return callsAnyArgument && mayBeFunction(this.resolver.resolve(arg)) ? this.getTargets(arg, 1) : bodies;
    });
  }

  private getAliasTargets(): ir.Fn[] {
    return this.aliasHandlers.flatMap((handler) => this.getTargets(handler, 1));
  }

  private getTargets(callee: ir.Expression, argumentCount: number): ir.Fn[] {
    const fn = this.resolver.resolveFunction(callee);
    if (fn && fn.parameters.length >= argumentCount) return [fn];
    const candidates = [...this.escapedFunctions].filter(
      ({ parameters }) => argumentCount > 0 || parameters.length === 0,
    );
    return fn ? [fn, ...candidates] : candidates;
  }
}

function mayBeFunction({ kind }: ir.Expression): boolean {
  return !['constant', 'template', 'array', 'record', 'operation'].includes(kind);
}

function copiesShell(node: ir.Statement): boolean {
  if (node.kind !== 'primitive') return false;
  return node.copiesShell === true || (node.effects & Effect.Spawns) !== 0;
}
