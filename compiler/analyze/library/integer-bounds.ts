/** Whether a constant may contain an Int past 2^53, which JavaScript receives as a `bigint`. */
import { isArithmetic } from '../../lower/ir.ts';
import type * as ir from '../../lower/ir.ts';
import { getOperands, getResultExpressions, getDirectCallee } from '../../lower/traverse.ts';
import type { DefinitionResolver } from './definitions.ts';

const MAX_LENGTH = 2 ** 32;
/** Past this many nodes the result is unknown, which also ends the analysis of a recursive function. */
const MAX_VISITED_NODES = 100_000;
const MAX_CALL_DEPTH = 32;

type ParameterBounds = ReadonlyMap<ir.Variable, number>;

export function mayContainBigint(value: ir.Expression, resolver: DefinitionResolver): boolean {
  let visitedCount = 0;

  /** An upper bound on the magnitude of each Int in `expression`, or `Infinity`. */
  const getBound = (expression: ir.Expression, parameters: ParameterBounds, depth: number): number => {
    if (++visitedCount > MAX_VISITED_NODES || depth > MAX_CALL_DEPTH) return Infinity;
    const getMaximum = (parts: readonly ir.Statement[]): number =>
      parts.reduce((bound, part) => Math.max(bound, getBound(part as ir.Expression, parameters, depth)), 0);
    const node = resolver.resolve(expression);
    switch (node.kind) {
      case 'constant':
        return typeof node.value === 'bigint' ? Math.abs(Number(node.value)) : 0;
      case 'variable':
        return node.definition ? 0 : (parameters.get(node) ?? Infinity);
      case 'closure':
      case 'template':
        return 0;
      case 'operation':
        if (!isArithmetic(node.operator)) return 0;
        return combineBounds(node.operator, getMaximum([node.left]), getMaximum([node.right]));
      case 'call': {
        const fn = getDirectCallee(node);
        if (!fn) return Infinity;
        const bounds = fn.parameters.map((name, index) => [name, getMaximum([node.args[index]!])] as const);
        return getBound(fn.body, new Map([...parameters, ...bounds]), depth + 1);
      }
      case 'primitive':
        if (node.integerBound === 'length') return MAX_LENGTH;
        if (node.result && node.result !== 'Int') return 0;
        return node.integerBound === 'arguments' ? getMaximum(node.args) : Infinity;
      default:
        return getMaximum(getResultExpressions(node) ?? getOperands(node));
    }
  };

  // `Infinity * 0` is NaN, which must count as unknown too.
  return !(getBound(value, new Map(), 0) <= Number.MAX_SAFE_INTEGER);
}

function combineBounds(operator: ir.Operator, left: number, right: number): number {
  if (operator === '*') return left * right;
  return operator === '+' || operator === '-' ? left + right : left;
}
