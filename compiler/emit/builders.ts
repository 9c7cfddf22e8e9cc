/** Constructors for ESTree nodes, so that the emitter resembles the code that it generates. */
import type * as es from 'estree';
import type { Span } from '../syntax/diagnostic.ts';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export function id(name: string): es.Identifier {
  return { type: 'Identifier', name };
}

/** Attaches `span` to `node` for the source map. The printer converts it to a line and column on demand. */
export function withSpan<Node extends es.Node>(node: Node, span: Span): Node {
  return Object.assign(node, { loc: { start: span } });
}

export function getSpan(node: es.Node): Span | undefined {
  return node.loc?.start as Span | undefined;
}

/** Returns `node` if it has a span, and otherwise a copy with `span`, since `node` may be shared. */
export function withDefaultSpan<Node extends es.Node>(node: Node, span: Span | undefined): Node {
  return span && !node.loc ? withSpan({ ...node }, span) : node;
}

/** Marks `node` as a second compilation of its ral source, which coverage tools must not count. */
export function markDuplicate<Node extends es.Node>(node: Node): Node {
  return Object.assign(node, { isDuplicate: true });
}

export function isDuplicate(node: es.Node): boolean {
  return 'isDuplicate' in node;
}

export function literal(value: undefined | null | boolean | bigint | number | string): es.Expression {
  if (value === undefined) return id('undefined');
  if (typeof value !== 'number' && typeof value !== 'bigint') return { type: 'Literal', value };
  if (value < 0 || Object.is(value, -0)) return unary('-', literal(-value));
  return typeof value === 'bigint'
    ? { type: 'Literal', value, bigint: String(value) }
    : { type: 'Literal', value };
}

/** A template literal. Each string in `parts` is escaped as literal text. */
export function template(parts: readonly (string | es.Expression)[]): es.Expression {
  const texts = [''];
  const expressions: es.Expression[] = [];
  for (const part of parts) {
    if (typeof part === 'string') {
      texts[texts.length - 1] += part;
    } else {
      expressions.push(part);
      texts.push('');
    }
  }
  if (expressions.length === 0) return literal(texts[0]);
  const quasis = texts.map((cooked, index): es.TemplateElement => {
    const raw = JSON.stringify(cooked)
      .slice(1, -1)
      .replace(/`|\$\{/g, '\\$&');
    return { type: 'TemplateElement', value: { raw, cooked }, tail: index === expressions.length };
  });
  return { type: 'TemplateLiteral', quasis, expressions };
}

export function array(elements: (es.Expression | es.SpreadElement)[]): es.ArrayExpression {
  return { type: 'ArrayExpression', elements };
}

export function spread(argument: es.Expression): es.SpreadElement {
  return { type: 'SpreadElement', argument };
}

export function object(properties: (es.Property | es.SpreadElement)[]): es.ObjectExpression {
  return { type: 'ObjectExpression', properties };
}

export function property(name: string, value: es.Expression): es.Property {
  // Unless it is computed, this key sets the object's prototype.
  const computed = name === '__proto__';
  const key = IDENTIFIER.test(name) && !computed ? id(name) : literal(name);
  return { type: 'Property', kind: 'init', key, value, computed, method: false, shorthand: false };
}

/** An expression that evaluates to the JSON-compatible `value`. */
export function jsonValue(value: object | string | number | boolean | null): es.Expression {
  if (typeof value !== 'object' || value === null) return literal(value);
  if (Array.isArray(value)) return array(value.map(jsonValue));
  return object(Object.entries(value).map(([name, part]) => property(name, jsonValue(part))));
}

export function member(target: es.Expression, name: string): es.MemberExpression {
  const computed = !IDENTIFIER.test(name);
  return {
    type: 'MemberExpression',
    object: target,
    property: computed ? literal(name) : id(name),
    computed,
    optional: false,
  };
}

export function call(callee: es.Expression, args: (es.Expression | es.SpreadElement)[]): es.CallExpression {
  return { type: 'CallExpression', callee, arguments: args, optional: false };
}

export function newExpression(callee: es.Expression, args: es.Expression[]): es.NewExpression {
  return { type: 'NewExpression', callee, arguments: args };
}

export function unary(operator: es.UnaryOperator, argument: es.Expression): es.UnaryExpression {
  return { type: 'UnaryExpression', operator, argument, prefix: true };
}

export function binary(
  operator: es.BinaryOperator,
  left: es.Expression,
  right: es.Expression,
): es.BinaryExpression {
  return { type: 'BinaryExpression', operator, left, right };
}

export function logical(
  operator: es.LogicalOperator,
  left: es.Expression,
  right: es.Expression,
): es.LogicalExpression {
  return { type: 'LogicalExpression', operator, left, right };
}

export function conditional(
  test: es.Expression,
  consequent: es.Expression,
  alternate: es.Expression,
): es.Expression {
  if (alternate.type === 'Literal' && alternate.value === false) return logical('&&', test, consequent);
  if (consequent.type === 'Literal' && consequent.value === true) return logical('||', test, alternate);
  return { type: 'ConditionalExpression', test, consequent, alternate };
}

export function awaitExpression(argument: es.Expression): es.AwaitExpression {
  return { type: 'AwaitExpression', argument };
}

export interface FunctionParts {
  readonly params: es.Identifier[];
  readonly body: es.Statement[];
  readonly async: boolean;
  /** The name by which the body refers to the function. */
  readonly self?: es.Identifier;
  /** Absent for a function that is not in the ral source. */
  readonly span?: Span | undefined;
}

export function functionExpression(parts: FunctionParts): es.Expression {
  return parts.self ? { ...declareFunction(parts.self, parts), type: 'FunctionExpression' } : arrow(parts);
}

export function arrow({ params, body, async, span }: FunctionParts): es.ArrowFunctionExpression {
  const [firstStatement] = body;
  const result =
    body.length === 1 && firstStatement?.type === 'ReturnStatement' ? firstStatement.argument : undefined;
  const node: es.ArrowFunctionExpression = {
    type: 'ArrowFunctionExpression',
    params,
    async,
    body: result ? withDefaultSpan(result, getSpan(firstStatement!)) : block(body, span),
    expression: Boolean(result),
  };
  return withDefaultSpan(node, span);
}

export function declareFunction(
  name: es.Identifier,
  { params, body, async, span }: FunctionParts,
): es.FunctionDeclaration {
  return withDefaultSpan<es.FunctionDeclaration>(
    { type: 'FunctionDeclaration', id: name, params, async, body: block(body, span) },
    span,
  );
}

export function declareVariable(
  kind: 'const' | 'let' | 'var',
  target: es.Pattern,
  init?: es.Expression,
): es.VariableDeclaration {
  return {
    type: 'VariableDeclaration',
    kind,
    declarations: [{ type: 'VariableDeclarator', id: target, init }],
  };
}

export function expressionStatement(expression: es.Expression): es.ExpressionStatement {
  return { type: 'ExpressionStatement', expression };
}

export function assignment(left: es.Identifier, right: es.Expression): es.ExpressionStatement {
  return expressionStatement({ type: 'AssignmentExpression', operator: '=', left, right });
}

export function returnStatement(argument: es.Expression): es.ReturnStatement {
  return { type: 'ReturnStatement', argument };
}

export function throwStatement(argument: es.Expression): es.ThrowStatement {
  return { type: 'ThrowStatement', argument };
}

export function block(body: es.Statement[], span?: Span): es.BlockStatement {
  return withDefaultSpan<es.BlockStatement>({ type: 'BlockStatement', body }, span);
}

export function ifStatement(test: es.Expression, consequent: es.Statement): es.IfStatement {
  return { type: 'IfStatement', test, consequent };
}

export function ifElse(
  test: es.Expression,
  consequent: es.Statement[],
  alternate: es.Statement[],
  [consequentSpan, alternateSpan]: readonly (Span | undefined)[] = [],
): es.IfStatement {
  const [first] = alternate;
  const chained =
    alternate.length === 1 && first?.type === 'IfStatement' ? first : block(alternate, alternateSpan);
  return { ...ifStatement(test, block(consequent, consequentSpan)), alternate: first && chained };
}

export function infiniteLoop(body: es.Statement[]): es.WhileStatement {
  return { type: 'WhileStatement', test: literal(true), body: block(body) };
}

export function countedLoop(
  counter: es.Identifier,
  iterationCount: number,
  body: es.Statement[],
): es.ForStatement {
  return {
    type: 'ForStatement',
    init: declareVariable('let', counter, literal(0)),
    test: binary('<', counter, literal(iterationCount)),
    update: { type: 'UpdateExpression', operator: '++', argument: counter, prefix: false },
    body: block(body),
  };
}

export function tryCatch(
  body: es.Statement[],
  param: es.Identifier,
  handler: es.Statement[],
  handlerSpan?: Span,
): es.TryStatement {
  return {
    type: 'TryStatement',
    block: block(body),
    handler: withDefaultSpan<es.CatchClause>(
      { type: 'CatchClause', param, body: block(handler, handlerSpan) },
      handlerSpan,
    ),
  };
}

export function switchStatement(
  discriminant: es.Expression,
  cases: readonly (readonly [es.Expression | null, es.Statement[], span?: Span])[],
): es.SwitchStatement {
  return {
    type: 'SwitchStatement',
    discriminant,
    cases: cases.map(([test, body, span]) => ({
      type: 'SwitchCase',
      test: test && withDefaultSpan(test, span),
      consequent: [block(body, span)],
    })),
  };
}

export function labeledStatement(label: string, body: es.Statement[]): es.LabeledStatement {
  return { type: 'LabeledStatement', label: id(label), body: block(body) };
}

export function breakStatement(label: string): es.BreakStatement {
  return { type: 'BreakStatement', label: id(label) };
}

export const BREAK: es.BreakStatement = { type: 'BreakStatement' };
export const CONTINUE: es.ContinueStatement = { type: 'ContinueStatement' };

export function importNamespace(local: es.Identifier, specifier: string): es.ImportDeclaration {
  return {
    type: 'ImportDeclaration',
    specifiers: [{ type: 'ImportNamespaceSpecifier', local }],
    source: { type: 'Literal', value: specifier },
    attributes: [],
  };
}

export function program(body: es.Program['body']): es.Program {
  return { type: 'Program', sourceType: 'module', body };
}
