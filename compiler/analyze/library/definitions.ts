import type * as ir from '../../lower/ir.ts';
import { getDirectCallee, visitAll } from '../../lower/traverse.ts';

/** Follows variables, record fields and linked modules back to the expression that creates a value. */
export class DefinitionResolver {
  private readonly values = new Map<ir.Variable, ir.Expression>();

  constructor(roots: readonly ir.Statement[]) {
    for (const root of roots) {
      visitAll(root, (node) => {
        if (node.kind === 'let') this.values.set(node.variable, node.value);
      });
    }
  }

  /** Returns an expression that has the value of `node`, which is `node` itself if no earlier one is known. */
  resolve(node: ir.Expression): ir.Expression {
    const source = this.findSource(node);
    return source ? this.resolve(source) : node;
  }

  resolveFunction(node: ir.Expression): ir.Fn | undefined {
    const value = this.resolve(node);
    if (value.kind === 'closure') return value.fn;
    return value.kind === 'variable' ? value.definition : undefined;
  }

  private findSource(node: ir.Expression): ir.Expression | undefined {
    switch (node.kind) {
      case 'variable':
        return this.values.get(node);
      case 'block':
        return node.result;
      case 'shell-scope':
        return node.body;
      case 'field':
      case 'property': {
        const target = this.resolve(node.target);
        if (target.kind !== 'record') return undefined;
        return target.fields.get(node.kind === 'field' ? node.key : node.name);
      }
      case 'call': {
        // Only a module's loader has no signature.
        const fn = getDirectCallee(node);
        return fn && !fn.signature ? fn.body : undefined;
      }
      case 'primitive':
        if (node.intrinsic === 'run-module') return this.resolveFunction(node.args[1]!)?.body;
        return node.intrinsic === 'select-public' ? node.args[0] : undefined;
      default:
        return undefined;
    }
  }
}
