/** Tracks the maps that `use` returns, to find where each member of a module is read by its name. */
import type { Binder, Module, Pattern } from '../check/core.ts';
import { getLiteralString, findBlockBody, isPublicName, getLastComputation } from '../check/nodes.ts';
import type { Node } from '../check/tree.ts';
import type { Span } from '../syntax/diagnostic.ts';

/** The result of a `use`. It is `dynamic` if the file is loaded at run time. */
type ModuleValue = Module | 'dynamic';

/** A literal key that reads a module's map, in an index or a pattern. */
export interface MemberAccess {
  readonly span: Span;
  readonly key: string;
  readonly module: ModuleValue;
}

export interface ModuleUses {
  /** By the index node, or by the pattern of the field. */
  readonly accesses: ReadonlyMap<Node, MemberAccess>;
  /** For each module whose map is used as a whole, so that any of its keys may be read: one such use. */
  readonly escapes: ReadonlyMap<Module, Span>;
}

export function findMember(module: ModuleValue | undefined, key: string): Binder | undefined {
  return typeof module === 'object' && isPublicName(key)
    ? module.bindings.find(({ name }) => name === key)
    : undefined;
}

/** `nodes` are all the nodes of a program. The results of `unreadNodes` are discarded. */
export function findModuleUses(nodes: readonly Node[], unreadNodes: readonly Node[]): ModuleUses {
  const tracker = new ModuleTracker();
  for (const node of unreadNodes) tracker.markTracked(node);
  for (const node of nodes) tracker.recordNode(node);
  return { accesses: tracker.findAccesses(), escapes: tracker.findEscapes(nodes) };
}

type ModuleGetter = () => ModuleValue | undefined;

class ModuleTracker {
  /** The value of each binder. It is lazy, because a module may be visited after the file that uses it. */
  readonly #values = new Map<Binder, ModuleGetter>();
  readonly #keys = new Map<Node, { span: Span; key: string; getModule: ModuleGetter }>();
  /** The nodes whose result is only bound, read by a literal key or discarded. */
  readonly #trackedNodes = new Set<Node>();

  markTracked(root: Node): void {
    for (let node: Node | undefined = root; node; node = getResultOperand(node)) this.#trackedNodes.add(node);
  }

  recordNode(node: Node): void {
    if (node.kind === 'let' && node.pattern.kind !== 'list') {
      // An annotation may name the keys.
      if (!node.annotation) this.markTracked(node.value);
      this.#bindPattern(node.pattern, () => this.#evaluateNode(node.value));
    } else if (node.kind === 'index') {
      const key = getLiteralString(node.key);
      if (key === undefined) return;
      this.markTracked(node.target);
      this.#keys.set(node, { span: node.key.span, key, getModule: () => this.#evaluateNode(node.target) });
    } else if (node.kind === 'sequence') {
      for (const statement of node.statements.slice(0, -1))
        if (statement.kind !== 'definitions') this.markTracked(statement);
    } else if (node.kind === 'load') {
      for (const { from, to } of node.imports) this.#values.set(to, () => this.#evaluateBinder(from));
    }
  }

  findAccesses(): Map<Node, MemberAccess> {
    const accesses = new Map<Node, MemberAccess>();
    for (const [node, { span, key, getModule }] of this.#keys) {
      const module = getModule();
      if (module) accesses.set(node, { span, key, module });
    }
    return accesses;
  }

  findEscapes(nodes: readonly Node[]): Map<Module, Span> {
    const escapes = new Map<Module, Span>();
    const addEscape = (module: ModuleValue | undefined, span: Span): void => {
      if (typeof module !== 'object' || escapes.has(module)) return;
      escapes.set(module, span);
      for (const binder of module.bindings)
        if (isPublicName(binder.name)) addEscape(this.#evaluateBinder(binder), span);
    };
    for (const node of nodes) {
      if (!this.#trackedNodes.has(node)) addEscape(this.#evaluateNode(node), node.span);
      if (node.kind === 'load' && node.scope)
        for (const { binder } of node.getVisibleBindings())
          addEscape(this.#evaluateBinder(binder), node.span);
    }
    return escapes;
  }

  #bindPattern(pattern: Pattern, getModule: ModuleGetter): void {
    if (pattern.kind === 'name') this.#values.set(pattern.binder, getModule);
    if (pattern.kind !== 'map') return;
    for (const { key, keySpan, pattern: fieldPattern } of pattern.fields) {
      this.#keys.set(fieldPattern, { span: keySpan, key, getModule });
      this.#bindPattern(fieldPattern, () => this.#evaluateBinder(findMember(getModule(), key)));
    }
  }

  #evaluateNode(node: Node): ModuleValue | undefined {
    switch (node.kind) {
      case 'load':
        if (node.form !== 'use') return undefined;
        return node.module ?? (node.javaScript ? undefined : 'dynamic');
      case 'variable':
        return this.#evaluateBinder(node.binder);
      case 'index': {
        const access = this.#keys.get(node);
        return access && this.#evaluateBinder(findMember(access.getModule(), access.key));
      }
      default: {
        const operand = getResultOperand(node);
        return operand && this.#evaluateNode(operand);
      }
    }
  }

  #evaluateBinder(binder: Binder | undefined): ModuleValue | undefined {
    const getModule = binder && this.#values.get(binder);
    if (!getModule) return undefined;
    // The entry is absent during its evaluation, which ends a cycle of modules.
    this.#values.delete(binder);
    const module = getModule();
    this.#values.set(binder, () => module);
    return module;
  }
}

/** Returns the child of `node` whose result is always that of `node`. */
function getResultOperand(node: Node): Node | undefined {
  switch (node.kind) {
    case 'result':
      return node.computation;
    case 'return':
      return node.value;
    case 'sourced':
      return node.otherwise;
    case 'call':
      return findBlockBody(node.callee)?.[0];
    case 'sequence':
      return getLastComputation(node);
    default:
      return undefined;
  }
}
