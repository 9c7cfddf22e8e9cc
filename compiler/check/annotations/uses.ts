/** The pass over a program with annotations that follows inference. */
import { unwrapType } from '../../syntax/type-ast.ts';
import type {
  Binder,
  Call,
  Definitions,
  Module,
  Pattern,
  Program,
  Statement,
  Thunk,
  Value,
} from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition } from '../infer/origins.ts';
import { getChildren, listNodes, type Node } from '../tree.ts';
import { findResultValidation, listUnvalidatedResults } from './functions.ts';
import { checkLiteralOperands } from './literals.ts';
import { hasFixedSize, hasRefinement, validateResults } from './validations.ts';

/** Checks the literals that meet annotated values, and validates the parameters and results of functions that need it. */
export function checkAnnotationUses(inference: Inference, { entry, inherited }: Program): void {
  if (inference.annotated.declaredTypes.size > 0) new UseAnalysis(inference, inherited).visitModule(entry);
}

/** Each method returns whether its node may produce external data: a decoded or loaded value that is not validated. */
class UseAnalysis {
  private readonly externalBinders: Set<Binder>;
  private readonly visitedModules = new Map<Module, boolean>();
  private readonly recursiveThunks = new Set<Thunk>();
  /** The number of enclosing blocks that have parameters. */
  private functionDepth = 0;

  constructor(
    private readonly inference: Inference,
    inherited: readonly Binder[],
  ) {
    this.externalBinders = new Set(inherited);
  }

  visitModule(module: Module): boolean {
    if (!this.visitedModules.has(module)) this.visitedModules.set(module, this.visitNode(module.body));
    return this.visitedModules.get(module)!;
  }

  private visitNode(node: Node): boolean {
    switch (node.kind) {
      case 'literal':
        return false;
      case 'variable':
        return this.externalBinders.has(node.binder);
      case 'builtin':
        return node.builtin.withAnnotation !== undefined || node.builtin.effect === 'loads';
      case 'sequence':
        return this.visitStatements(node.statements);
      case 'call':
        checkLiteralOperands(this.inference, node);
        return this.visitCall(node);
      case 'binary':
        checkLiteralOperands(this.inference, node);
        return this.visitChildren(node);
      case 'sourced':
      case 'sourced-call':
        this.visitChildren(node);
        return true;
      case 'load': {
        this.visitChildren(node);
        const isExternal = !node.module || this.visitModule(node.module);
        for (const { from, to } of node.imports)
          if (this.externalBinders.has(from)) this.externalBinders.add(to);
        return isExternal;
      }
      default:
        return this.visitChildren(node);
    }
  }

  private visitChildren(node: Node): boolean {
    const depth = this.functionDepth;
    if (node.kind === 'thunk' && node.parameters.length > 0) this.functionDepth++;
    let isExternal = false;
    for (const child of getChildren(node)) isExternal = this.visitNode(child) || isExternal;
    this.functionDepth = depth;
    return isExternal;
  }

  /** Visits the literal callbacks last, since their parameters may receive the other arguments. */
  private visitCall(call: Call): boolean {
    const children = getChildren(call);
    let externalParts: Set<Node> | undefined;
    for (const part of children)
      if (part.kind !== 'thunk' && this.visitNode(part)) (externalParts ??= new Set()).add(part);
    if (externalParts) this.passExternalArguments(call, externalParts);
    let isExternal = externalParts !== undefined;
    for (const part of children) if (part.kind === 'thunk' && this.visitNode(part)) isExternal = true;
    return isExternal;
  }

  /** Validates or marks the parameters that may receive the `externalParts` of `call`. */
  private passExternalArguments(call: Call, externalParts: ReadonlySet<Node>): void {
    if (!call.args.some((argument) => externalParts.has(argument))) return;
    call.args.forEach((argument, index) => {
      if (externalParts.has(argument)) this.validateParameter(call.callee, index, this.functionDepth > 0);
      if (argument.kind === 'spread') return;
      const callback = findDefinition(this.inference, argument);
      if (callback.kind !== 'thunk') return;
      callback.parameters.forEach((pattern, position) => {
        if (callback === argument) this.markExternal(pattern);
        // An earlier parameter may be the accumulator of a fold, which grows with each call.
        else this.validateParameter(argument, position, position < callback.parameters.length - 1);
      });
    });
  }

  /** If `mayRepeat`, a collection is not validated, as that would take time proportional to its size each time. */
  private validateParameter(callee: Value, index: number, mayRepeat: boolean): void {
    const thunk = findDefinition(this.inference, callee);
    if (thunk.kind !== 'thunk' || !thunk.annotation) return;
    const { annotation, parameters } = thunk;
    const written = unwrapType(annotation.type);
    const type = written.kind === 'thunk' ? written.parameters[index] : undefined;
    const pattern = parameters[index];
    if (!type || !pattern || unwrapType(type).kind === 'variable') return;
    if (!hasFixedSize(type) && (mayRepeat || this.recursiveThunks.has(thunk))) return;
    this.inference.annotated.validations.set(pattern, { type, annotation });
  }

  private markExternal(pattern: Pattern): void {
    for (const node of listNodes(pattern)) if (node.kind === 'name') this.externalBinders.add(node.binder);
  }

  private visitStatements(statements: readonly Statement[]): boolean {
    let isExternal = false;
    for (const statement of statements) isExternal = this.visitStatement(statement) || isExternal;
    return isExternal;
  }

  private visitStatement(statement: Statement): boolean {
    if (statement.kind === 'definitions') return this.visitDefinitions(statement);
    const isExternal = this.visitNode(statement);
    if (statement.kind !== 'let' || !isExternal) return isExternal;
    if (statement.annotation) return false;
    this.markExternal(statement.pattern);
    return true;
  }

  private visitDefinitions(group: Definitions): boolean {
    for (const { thunk } of group.members)
      if (thunk.annotation && referencesGroup(thunk, group)) this.recursiveThunks.add(thunk);
    let isExternal = false;
    for (const { thunk } of group.members) isExternal = this.visitNode(thunk) || isExternal;
    for (const { binder, thunk } of group.members) {
      const validation = findResultValidation(thunk);
      if (!validation && isExternal) this.externalBinders.add(binder);
      if (validation && (isExternal || hasRefinement(validation.type)))
        validateResults(this.inference, listUnvalidatedResults(thunk, group), validation);
    }
    return group.members.some(({ binder }) => this.externalBinders.has(binder));
  }
}

function referencesGroup(thunk: Thunk, { members }: Definitions): boolean {
  const binders = new Set(members.map(({ binder }) => binder));
  return listNodes(thunk).some((node) => node.kind === 'variable' && binders.has(node.binder));
}
