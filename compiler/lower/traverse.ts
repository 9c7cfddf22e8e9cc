import type * as ir from './ir.ts';

/** Returns the direct operands of `node` in evaluation order, excluding the bodies of functions. */
export function getOperands(node: ir.Statement): readonly ir.Statement[] {
  switch (node.kind) {
    case 'variable':
    case 'constant':
    case 'location':
    case 'import':
    case 'closure':
    case 'define':
      return [];
    case 'template':
      return node.parts;
    case 'array':
      return node.items;
    case 'record':
      return [...node.fields.values()];
    case 'update':
      return [node.target, ...node.fields.values()];
    case 'variant':
      return node.payload ? [node.payload] : [];
    case 'field':
    case 'property':
      return [node.target];
    case 'operation':
    case 'strict-equality':
      return [node.left, node.right];
    case 'call':
      return [node.callee, ...node.args];
    case 'primitive':
      return node.args;
    case 'if':
      return [node.test, node.consequent, node.alternate];
    case 'match':
      return [node.scrutinee, ...node.arms.map((arm) => arm.body)];
    case 'try':
      return [node.body, node.handler];
    case 'shell-scope':
      return [node.body];
    case 'block':
      return [...node.statements, node.result];
    case 'let':
      return [node.value];
  }
}

export function getDefinedFunctions(node: ir.Statement): readonly ir.Fn[] {
  if (node.kind === 'closure') return [node.fn];
  return node.kind === 'define' ? node.variables.map((variable) => variable.definition!) : [];
}

/** Calls `visit` on `node` and all its descendants in preorder, including function bodies. */
export function visitAll(node: ir.Statement, visit: (node: ir.Statement) => void): void {
  visit(node);
  for (const operand of getOperands(node)) visitAll(operand, visit);
  for (const fn of getDefinedFunctions(node)) visitAll(fn.body, visit);
}

/** Returns the subexpressions that can supply the value of `node`, or `undefined` if it is not a control form. */
export function getResultExpressions(node: ir.Expression): readonly ir.Expression[] | undefined {
  switch (node.kind) {
    case 'if':
      return [node.consequent, node.alternate];
    case 'match':
      return node.arms.map((arm) => arm.body);
    case 'try':
      return [node.body, node.handler];
    case 'shell-scope':
      return [node.body];
    case 'block':
      return [node.result];
    default:
      return undefined;
  }
}

/** Returns the expressions in tail position within `node`. */
export function getTailExpressions(node: ir.Expression): readonly ir.Expression[] {
  const results = node.kind === 'try' ? [node.handler] : getResultExpressions(node);
  return results ? results.flatMap(getTailExpressions) : [node];
}

/** Returns the callee if it is statically known and the call is saturated. */
export function getDirectCallee({ callee, args }: ir.Call): ir.Fn | undefined {
  const fn = callee.kind === 'variable' ? callee.definition : undefined;
  return fn?.parameters.length === args.length ? fn : undefined;
}

/** Whether `node` is a step: a call that would be observable or expensive to repeat in a resumed function. */
export function isStep(node: ir.Call | ir.Primitive): boolean {
  return node.kind === 'call' || node.context !== undefined || node.site?.command !== undefined;
}

export function getBoundVariables(statement: ir.Statement): readonly ir.Variable[] {
  if (statement.kind === 'let') return [statement.variable];
  return statement.kind === 'define' ? statement.variables : [];
}
