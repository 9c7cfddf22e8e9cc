/**
 * Infers the scalar kind of values from how they are computed, not from their types. The emitter omits the
 * checks of such values, and keeps such a Float unboxed.
 */
import { isArithmetic } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getDirectCallee, getDefinedFunctions, getResultExpressions, visitAll } from '../lower/traverse.ts';

export type KindLookup = (node: ir.Expression) => ir.ScalarKind | undefined;

/** `bottom` is the optimistic initial value, and `top` means that the kind is unknown. */
type KindLattice = ir.ScalarKind | 'bottom' | 'top';

const CONSTANT_KINDS: Record<string, ir.ScalarKind> = {
  bigint: 'Int',
  number: 'Float',
  boolean: 'Bool',
  string: 'String',
};
/** If there is no fixed point after this many passes, no variable or function result has a known kind. */
const MAX_PASSES = 24;

export function getConstantKind(node: ir.Expression): ir.ScalarKind | undefined {
  return node.kind === 'constant' ? CONSTANT_KINDS[typeof node.value] : undefined;
}

export function inferKinds(modules: ir.Define, entry: ir.Fn): KindLookup {
  /** Pairs of a variable or function result and an expression that flows into it. */
  const assignments: [ir.Variable | ir.Fn, ir.Expression][] = [];
  const usesAsValue = new Map<ir.Fn, number>();
  const addValueUses = (fn: ir.Fn, delta: number): unknown =>
    usesAsValue.set(fn, (usesAsValue.get(fn) ?? 0) + delta);
  for (const root of [modules, entry.body]) {
    visitAll(root, (node) => {
      if (node.kind === 'let') assignments.push([node.variable, node.value]);
      else if (node.kind === 'define')
        for (const fn of getDefinedFunctions(node)) assignments.push([fn, fn.body]);
      else if (node.kind === 'variable' && node.definition) addValueUses(node.definition, 1);
      else if (node.kind === 'call') {
        const fn = getDirectCallee(node);
        if (fn) addValueUses(fn, -1);
        fn?.parameters.forEach((parameter, index) => assignments.push([parameter, node.args[index]!]));
      }
    });
  }

  const kinds = new Map<ir.Variable | ir.Fn, KindLattice>(assignments.map(([target]) => [target, 'bottom']));
  for (const [fn, uses] of usesAsValue)
    if (uses > 0) for (const parameter of fn.parameters) kinds.set(parameter, 'top');
  const lookUpKind = (key: ir.Variable | ir.Fn | undefined): KindLattice => (key && kinds.get(key)) ?? 'top';

  const inferKind = (node: ir.Expression): KindLattice => {
    switch (node.kind) {
      case 'constant':
        return getConstantKind(node) ?? 'top';
      case 'variable':
        return lookUpKind(node);
      case 'template':
        return 'String';
      case 'strict-equality':
        return 'Bool';
      case 'operation':
        return isArithmetic(node.operator)
          ? getArithmeticKind(node.operator, inferKind(node.left), inferKind(node.right))
          : 'Bool';
      case 'call':
        return lookUpKind(getDirectCallee(node));
      case 'primitive':
        if (node.intrinsic === 'record-status') return inferKind(node.args[0]!);
        if (node.intrinsic === 'negate') return getArithmeticKind('-', 'Int', inferKind(node.args[0]!));
        return node.result ?? 'top';
      default:
        return getResultExpressions(node)?.map(inferKind).reduce(joinKinds) ?? 'top';
    }
  };

  for (let pass = 0, isFixedPoint = false; !isFixedPoint; pass++) {
    if (pass === MAX_PASSES) kinds.clear();
    isFixedPoint = true;
    for (const [target, value] of assignments) {
      const before = lookUpKind(target);
      const after = before === 'top' ? before : joinKinds(before, inferKind(value));
      kinds.set(target, after);
      isFixedPoint &&= after === before;
    }
  }
  return (node) => {
    const kind = inferKind(node);
    return kind === 'bottom' || kind === 'top' ? undefined : kind;
  };
}

function joinKinds(left: KindLattice, right: KindLattice): KindLattice {
  if (left === 'bottom') return right;
  return right === 'bottom' || right === left ? left : 'top';
}

/** If either operand is a Float, the operation returns a Float or fails. */
function getArithmeticKind(operator: ir.Operator, left: KindLattice, right: KindLattice): KindLattice {
  if (operator === '%') return 'Int';
  if (left === 'Float' || right === 'Float') return 'Float';
  if (left === 'bottom' || right === 'bottom') return 'bottom';
  return left === 'Int' && right === 'Int' ? 'Int' : 'top';
}
