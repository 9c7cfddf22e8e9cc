/** Reads the exports of one JavaScript file from its syntax tree. */
import type * as acorn from 'acorn';

export interface StaticExports {
  readonly names: string[];
  /** The specifiers of the modules whose named exports it also has. */
  readonly reexports: string[];
}

/** Returns undefined unless `program` certainly has no other exports. */
export function findStaticExports(program: acorn.Program, isEsModule: boolean): StaticExports | undefined {
  const hasModuleSyntax = program.body.some(({ type }) => /^(Import|Export)/.test(type));
  return isEsModule || hasModuleSyntax ? findEsExports(program) : findCommonJsExports(program);
}

function findEsExports({ body }: acorn.Program): StaticExports {
  const found: StaticExports = { names: [], reexports: [] };
  for (const node of body) {
    if (node.type === 'ExportDefaultDeclaration') found.names.push('default');
    if (node.type === 'ExportAllDeclaration') {
      if (node.exported) found.names.push(getName(node.exported));
      else found.reexports.push(getName(node.source));
    }
    if (node.type !== 'ExportNamedDeclaration') continue;
    const { declaration, specifiers } = node;
    const declarators =
      declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    found.names.push(
      ...specifiers.map(({ exported }) => getName(exported)),
      ...declarators.flatMap((declarator) => listBoundNames(declarator?.id)),
    );
  }
  return found;
}

function listBoundNames(pattern: acorn.Pattern | acorn.AssignmentProperty | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap(listBoundNames);
    case 'ArrayPattern':
      return pattern.elements.flatMap(listBoundNames);
    case 'Property':
      return listBoundNames(pattern.value);
    case 'AssignmentPattern':
      return listBoundNames(pattern.left);
    case 'RestElement':
      return listBoundNames(pattern.argument);
    default:
      return [];
  }
}

/**
 * Node's own lexer finds some exports, but cannot show that a name is absent. This succeeds only if every
 * reference to `module`, `exports` and the top-level `this` has a form whose effect is known.
 */
function findCommonJsExports(program: acorn.Program): StaticExports | undefined {
  const found: StaticExports = { names: ['default'], reexports: [] };
  const pending: [node: acorn.AnyNode, hasOwnThis: boolean][] = [[program, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, hasOwnThis] = next;
    if (isIdentifier(node, 'exports') || isIdentifier(node, 'module') || isIdentifier(node, 'eval'))
      return undefined;
    if (!hasOwnThis && (node.type === 'ThisExpression' || isIdentifier(node, 'arguments'))) return undefined;
    const bindsThis = hasOwnThis || /^(Function|ClassBody)/.test(node.type);
    for (const child of recordKnownForm(node, found) ?? listChildren(node)) pending.push([child, bindsThis]);
  }
  return found;
}

/** If `node` has a known effect on the exports, records it in `found` and returns the parts left to examine. */
function recordKnownForm(node: acorn.AnyNode, found: StaticExports): acorn.AnyNode[] | undefined {
  switch (node.type) {
    case 'MemberExpression': {
      const key = getStaticKey(node.property, node.computed);
      if (key === undefined || key === '__proto__' || isExportsObject(node)) return undefined;
      if (!isExportsObject(node.object)) return [node.object];
      found.names.push(key);
      return [];
    }
    case 'Property':
      return node.computed ? undefined : [node.value];
    case 'CallExpression': {
      const [target, key, ...others] = node.arguments;
      const isDefinition = isMember(node.callee, 'Object', 'defineProperty') && isExportsObject(target);
      if (!isDefinition || key?.type !== 'Literal') return undefined;
      found.names.push(getName(key));
      return others;
    }
    case 'ExpressionStatement': {
      const { expression } = node;
      const isAssignment = expression.type === 'AssignmentExpression' && expression.operator === '=';
      return isAssignment && isMember(expression.left, 'module', 'exports')
        ? recordExportsValue(expression.right, found)
        : undefined;
    }
    default:
      return undefined;
  }
}

function recordExportsValue(value: acorn.Expression, found: StaticExports): acorn.AnyNode[] | undefined {
  if (value.type !== 'ObjectExpression') return undefined;
  const keys = value.properties.map((property) =>
    property.type === 'Property' ? getStaticKey(property.key, property.computed) : undefined,
  );
  if (keys.some((key) => key === undefined || key === '__proto__')) return undefined;
  found.names.push(...(keys as string[]));
  return value.properties;
}

function listChildren(node: acorn.AnyNode): acorn.AnyNode[] {
  return (Object.values(node) as unknown[])
    .flat()
    .filter((value): value is acorn.AnyNode => typeof (value as acorn.Node | null)?.type === 'string');
}

function isExportsObject(node: acorn.AnyNode | undefined): boolean {
  return isIdentifier(node, 'exports') || isMember(node, 'module', 'exports');
}

function isMember(node: acorn.AnyNode | undefined, object: string, key: string): boolean {
  return (
    node?.type === 'MemberExpression' &&
    isIdentifier(node.object, object) &&
    getStaticKey(node.property, node.computed) === key
  );
}

function isIdentifier(node: acorn.AnyNode | undefined, name: string): boolean {
  return node?.type === 'Identifier' && node.name === name;
}

function getStaticKey(key: acorn.AnyNode, isComputed: boolean): string | undefined {
  return key.type === 'Literal' || (key.type === 'Identifier' && !isComputed) ? getName(key) : undefined;
}

function getName(node: acorn.Identifier | acorn.Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}
