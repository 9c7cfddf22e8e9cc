import type { Span } from '../../syntax/diagnostic.ts';
import type * as Ast from '../../syntax/ast.ts';
import { resolveAnnotation } from '../annotations/resolve.ts';
import type { Computation, Definitions, Let, Result, Sequence, Statement } from '../core.ts';
import { resolveComputation } from './computations.ts';
import { resolveEach, reportDiagnostic, type Context } from './context.ts';
import { bindSourced } from './modules.ts';
import { orderStatements } from './ordering.ts';
import { createBinder, resolvePattern } from './patterns.ts';
import type { Frame, ScopeSnapshot, StatementEntry } from './scope.ts';
import { getSoleBlock, resolveBlock } from './values.ts';

export function resolveSequence(context: Context, nodes: readonly Ast.Statement[], span: Span): Sequence {
  const snapshot = context.scope.open();
  const statements = resolveStatements(context, snapshot, nodes);
  context.scope.close(snapshot);
  return { kind: 'sequence', span, statements };
}

/** Resolves a statement list, and leaves its bindings in scope. */
export function resolveStatements(
  context: Context,
  snapshot: ScopeSnapshot,
  nodes: readonly Ast.Statement[],
): readonly Statement[] {
  return nodes.some(isDefinition)
    ? resolveFrame(context, snapshot, nodes)
    : resolveEach(nodes, context, resolveNonDefinition);
}

/** Resolves a statement list that contains definitions, and orders it by dependency. */
function resolveFrame(
  context: Context,
  snapshot: ScopeSnapshot,
  nodes: readonly Ast.Statement[],
): Statement[] {
  const frame: Frame = { snapshot, definitions: new Map(), forwardReferences: [], current: undefined };
  const entries = nodes.map((statement, index): StatementEntry => {
    const definition = isDefinition(statement) ? createBinder(statement.pattern, statement.doc) : undefined;
    const entry: StatementEntry = { frame, index, definition, reads: [], orderedIndex: index };
    if (definition && !frame.definitions.has(definition.name)) frame.definitions.set(definition.name, entry);
    return entry;
  });
  const statements = entries.map((entry) => {
    const statement = nodes[entry.index]!;
    context.scope.enter(entry);
    return entry.definition
      ? resolveDefinition(context, statement as Definition, entry)
      : resolveNonDefinition(context, statement);
  });
  if (frame.forwardReferences.length === 0) return statements;
  return orderStatements(entries, statements, (diagnostic) => reportDiagnostic(context, diagnostic));
}

/** A `let name = {…}`. */
type Definition = Ast.Let & { readonly pattern: Ast.NamePattern };

function isDefinition(statement: Ast.Statement): statement is Definition {
  return (
    statement.kind === 'let' &&
    statement.pattern.kind === 'name' &&
    getSoleBlock(statement.value) !== undefined
  );
}

function resolveDefinition(context: Context, node: Definition, entry: StatementEntry): Definitions {
  const { span, value } = node;
  const binder = entry.definition!;
  const { forwardReferences } = entry.frame;
  const previousForwardCount = forwardReferences.length;
  const annotation = resolveAnnotation(context, node);
  context.scope.bind(binder);
  const block = resolveBlock(context, getSoleBlock(value)!);
  const thunk = annotation ? { ...block, annotation } : block;
  binder.definition = thunk;
  // The definitions that it references forward are hoisted, so they are in scope for the statements in
  // between.
  for (const later of forwardReferences.slice(previousForwardCount))
    context.scope.bind(later.definition!, later);
  return { kind: 'definitions', span, members: [{ binder, thunk }] };
}

function resolveNonDefinition(context: Context, statement: Ast.Statement): Statement {
  return statement.kind === 'let'
    ? resolveLet(context, statement)
    : resolveStatementComputation(context, statement);
}

function resolveLet(context: Context, node: Ast.Let): Let {
  const annotation = resolveAnnotation(context, node);
  const computation = resolveStatementComputation(context, node.value);
  const pattern = resolvePattern(context, node.pattern, node.doc);
  const value: Result = { kind: 'result', span: node.value.span, computation };
  if (pattern.kind === 'name') pattern.binder.definition = value;
  return { kind: 'let', span: node.span, pattern, annotation, value };
}

/** Resolves a statement or the whole right side of a `let`: the only positions where a `source` binds names. */
function resolveStatementComputation(context: Context, node: Ast.Computation): Computation {
  const computation = resolveComputation(context, node);
  if (computation.kind === 'load') bindSourced(context, computation);
  return computation;
}
