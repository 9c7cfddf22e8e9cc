/** Traversal of the core language tree, and lookup of nodes by offset. */
import type * as Core from './core.ts';
import type { Span } from '../syntax/diagnostic.ts';
import { EMPTY_ARRAY } from '../syntax/lists.ts';
import { getEntryValues, getRedirectTargets } from './nodes.ts';

/** One member of a recursive group. The members need not be adjacent in the source. */
interface Definition {
  readonly kind: 'definition';
  readonly span: Span;
  readonly binder: Core.Binder;
  readonly thunk: Core.Thunk;
}

type Arm = Core.CaseArm & { readonly kind: 'arm' };

export type Node = Core.Value | Core.Spread | Core.Pattern | Core.Let | Core.Computation | Definition | Arm;

/** Returns the nodes whose spans contain `offset`, outermost first. */
export function findEnclosingNodes(module: Core.Module, offset: number): Node[] {
  const path: Node[] = [];
  for (let node: Node | undefined = module.body; node;) {
    path.push(node);
    node = getChildren(node).find(({ span }) => span.start <= offset && offset < span.end);
  }
  return path;
}

/** Returns `root` and every node inside it, excluding those of the modules that it loads. */
export function listNodes(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) for (const child of getChildren(node)) nodes.push(child);
  return nodes;
}

/** Like `listNodes`, for `entry` and every module that it links, directly or not. */
export function listProgramNodes(entry: Core.Module): Node[] {
  const modules = new Set([entry]);
  const nodes: Node[] = [];
  for (const { body } of modules) {
    for (const node of listNodes(body)) {
      nodes.push(node);
      if (node.kind === 'load' && node.module) modules.add(node.module);
    }
  }
  return nodes;
}

export function getChildren(node: Node): readonly Node[] {
  switch (node.kind) {
    case 'literal':
    case 'tilde':
    case 'variable':
    case 'builtin':
    case 'ambient':
    case 'invalid':
    case 'wildcard':
    case 'name':
      return EMPTY_ARRAY;
    case 'sourced':
    case 'sourced-call':
      return filterDefined(node.otherwise);
    case 'interpolation':
      return node.parts;
    case 'spread':
    case 'return':
      return [node.value];
    case 'list':
      return 'rest' in node ? [...node.items, ...filterDefined(node.rest)] : node.items;
    case 'map':
      if ('fields' in node)
        return node.fields.flatMap((field) => filterDefined(field.pattern, field.fallback));
      return node.entries.flatMap(getEntryValues);
    case 'variant':
      return filterDefined(node.payload);
    case 'thunk':
      return [...node.parameters, node.body];
    case 'index':
      return [node.target, node.key];
    case 'unary':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'result':
      return [node.computation];
    case 'call':
      return withRedirectTargets([node.callee, ...node.args], node);
    case 'command':
      return withRedirectTargets(node.args, node);
    case 'load':
      return withRedirectTargets([node.path], node);
    case 'pipeline':
      return node.stages;
    case 'chain':
      return node.arms;
    case 'if':
      return [
        ...node.branches.flatMap(({ condition, body }) => [condition, body]),
        ...filterDefined(node.otherwise),
      ];
    case 'case':
      return [node.scrutinee, ...node.arms.map((arm): Arm => ({ kind: 'arm', ...arm }))];
    case 'arm':
      return [node.pattern, node.body];
    case 'try':
      return withRedirectTargets([node.body, node.handler], node);
    case 'guard':
      return withRedirectTargets([node.body, node.cleanup], node);
    case 'within':
      return withRedirectTargets([node.options, node.body], node);
    case 'grant':
      return withRedirectTargets([node.capabilities, node.body], node);
    case 'audit':
      return withRedirectTargets([node.body], node);
    case 'sequence':
      return node.statements.flatMap(getSourceStatements).sort((a, b) => a.span.start - b.span.start);
    case 'let':
      return [node.pattern, ...getDefaults(node), node.value];
    case 'definition':
      return [
        { kind: 'name', span: node.binder.span, binder: node.binder },
        ...getDefaults(node.thunk),
        node.thunk,
      ];
  }
}

function withRedirectTargets(operands: readonly Node[], node: Core.Redirectable): readonly Node[] {
  return node.redirects.length === 0 ? operands : [...operands, ...getRedirectTargets(node)];
}

function getDefaults({ annotation }: Core.Let | Core.Thunk): Node[] {
  return annotation ? [...annotation.defaults.values()] : [];
}

function filterDefined(...nodes: (Node | undefined)[]): Node[] {
  return nodes.filter((node) => node !== undefined);
}

function getSourceStatements(statement: Core.Statement): Node[] {
  // A sequence in statement position is only a placeholder for the Unit result of a moved definition.
  if (statement.kind === 'sequence') return [];
  if (statement.kind !== 'definitions') return [statement];
  return statement.members.map(({ binder, thunk }) => {
    const span = { ...thunk.span, start: binder.span.start };
    return { kind: 'definition', span, binder, thunk };
  });
}
