/** Recognizes modular multiplication, as in a hash, a random number generator or a modular power. */
import type * as ir from '../lower/ir.ts';

type Operands = [a: ir.Expression, b: ir.Expression, addend: ir.Expression, modulus: ir.Expression];

const ZERO: ir.Constant = { kind: 'constant', value: 0n };

/**
 * Returns the operands of `node` if it is `(a * b + addend) % modulus`, and the product is likely to exceed
 * the safe integers. The addend may come first or be absent. Each operand can be evaluated twice.
 */
export function matchModularProduct(node: ir.Operation): Operands | undefined {
  const { operator, left: dividend, right: modulus } = node;
  if (operator !== '%') return undefined;
  const terms = isOperation(dividend, '+') ? [dividend.left, dividend.right] : [dividend, ZERO];
  const [product, addend] = isOperation(terms[0]!, '*') ? terms : terms.reverse();
  if (!isOperation(product!, '*')) return undefined;
  const operands: Operands = [product.left, product.right, addend!, modulus];
  if (!operands.every(({ kind }) => kind === 'constant' || kind === 'variable')) return undefined;
  // A variable factor is usually a previous remainder.
  const estimateFactor = (factor: ir.Expression): number =>
    getConstantMagnitude(factor) ?? getConstantMagnitude(modulus) ?? Infinity;
  const estimate = estimateFactor(product.left) * estimateFactor(product.right);
  return estimate > Number.MAX_SAFE_INTEGER ? operands : undefined;
}

function isOperation<Operator extends ir.Operator>(
  node: ir.Expression,
  operator: Operator,
): node is ir.Operation & { readonly operator: Operator } {
  return node.kind === 'operation' && node.operator === operator;
}

function getConstantMagnitude(node: ir.Expression): number | undefined {
  return node.kind === 'constant' ? Math.abs(Number(node.value)) : undefined;
}
