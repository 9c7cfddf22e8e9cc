/** Emits control flow. Passing down the destination of each value produces plain statements, without IIFEs. */
import type * as es from 'estree';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getSpans, type BodySpans } from '../lower/source-spans.ts';
import type { Span } from '../syntax/diagnostic.ts';
import * as b from './builders.ts';
import { emitCall, emitSelfTailCall, emitPrimitive } from './calls.ts';
import { emitValue } from './expressions.ts';
import { isAtomic, type Frame } from './frame.ts';
import { emitDefinitions } from './functions.ts';
import { emitForVariable, isUnboxed } from './numbers.ts';
import { memoizeStep } from './resumable-functions.ts';

export type Control = ir.If | ir.Match | ir.Try | ir.ShellScope | ir.Block;

/** Emits a value in one representation: boxed, or as an unboxed double. */
type ValueEmitter = (frame: Frame, node: ir.Expression) => es.Expression;

export type Destination =
  /** Inside a `try`, a promise must be waited for before it is returned. */
  | { readonly kind: 'return'; readonly isInTry: boolean }
  | { readonly kind: 'discard' }
  | { readonly kind: 'assign'; readonly target: es.Identifier; readonly emitResult: ValueEmitter };

export const RETURN: Destination = { kind: 'return', isInTry: false };
const DISCARD: Destination = { kind: 'discard' };

export function emitInto(
  frame: Frame,
  node: ir.Expression,
  destination: Destination,
  resultSpan?: Span,
): void {
  const { statement: span = resultSpan, bodies = [] } = getSpans(node);
  const emitBranch = (part: ir.Expression, body: BodySpans | undefined, to = destination): es.Statement[] =>
    frame.collectStatements(() => emitInto(frame, part, to, body?.result));
  switch (node.kind) {
    case 'if': {
      const test = emitValue(frame, node.test);
      frame.out.push(
        createIfElse(
          node,
          test,
          emitBranch(node.consequent, bodies[0]),
          emitBranch(node.alternate, bodies[1]),
        ),
      );
      return;
    }
    case 'match':
      return emitMatch(frame, node, destination);
    case 'try': {
      const body = emitBranch(
        node.body,
        undefined,
        destination.kind === 'return' ? { ...destination, isInTry: true } : destination,
      );
      const thrown = frame.declareName(node.thrown);
      frame.out.push(b.tryCatch(body, thrown, emitBranch(node.handler, bodies[0]), bodies[0]?.whole));
      return;
    }
    case 'shell-scope':
    case 'block':
      return emitInto(frame, emitBlockPrefix(frame, node), destination, span);
    default: {
      const firstIndex = frame.out.length;
      emitToDestination(frame, node, destination);
      setStatementSpans(frame, firstIndex, span);
    }
  }
}

/** The statements that always run, whereas the emitter's own `if` or `try` has paths that the source has not. */
const SIMPLE_STATEMENTS = new Set([
  'VariableDeclaration',
  'ExpressionStatement',
  'ReturnStatement',
  'ContinueStatement',
]);

/** Maps the simple statements from `firstIndex` on to `span`, unless they have a span. */
function setStatementSpans({ out }: Frame, firstIndex: number, span: Span | undefined): void {
  for (let index = firstIndex; index < out.length; index++) {
    if (SIMPLE_STATEMENTS.has(out[index]!.type)) out[index] = b.withDefaultSpan(out[index]!, span);
  }
}

/** Only an `if` of the ral source has a span, and so is a branch for coverage tools. */
function createIfElse(
  node: ir.If,
  test: es.Expression,
  consequent: es.Statement[],
  alternate: es.Statement[],
): es.IfStatement {
  const { statement, bodies } = getSpans(node);
  const spans = bodies?.map((body) => body?.whole);
  return b.withDefaultSpan(b.ifElse(test, consequent, alternate, spans), bodies && statement);
}

/** Emits a control form in expression position. */
export function emitControl(frame: Frame, node: Control, emitResult: ValueEmitter): es.Expression {
  if (node.kind === 'block' || node.kind === 'shell-scope')
    return emitResult(frame, emitBlockPrefix(frame, node));
  if (node.kind === 'if') return emitConditional(frame, node, emitResult);
  const target = declareResult(frame);
  emitInto(frame, node, { kind: 'assign', target, emitResult });
  return target;
}

function emitConditional(frame: Frame, node: ir.If, emitResult: ValueEmitter): es.Expression {
  const test = emitValue(frame, node.test);
  let consequent!: es.Expression;
  let alternate!: es.Expression;
  const ifTrue = frame.collectStatements(() => (consequent = emitResult(frame, node.consequent)));
  const ifFalse = frame.collectStatements(() => (alternate = emitResult(frame, node.alternate)));
  const [trueSpan, falseSpan] = getSpans(node).bodies?.map((body) => body?.result) ?? [];
  if (ifTrue.length + ifFalse.length === 0) {
    const conditional = b.conditional(
      test,
      b.withDefaultSpan(consequent, trueSpan),
      b.withDefaultSpan(alternate, falseSpan),
    );
    return b.withDefaultSpan(conditional, getSpans(node).statement);
  }
  const target = declareResult(frame);
  frame.out.push(
    createIfElse(
      node,
      test,
      [...ifTrue, b.withDefaultSpan(b.assignment(target, consequent), trueSpan)],
      [...ifFalse, b.withDefaultSpan(b.assignment(target, alternate), falseSpan)],
    ),
  );
  return target;
}

function declareResult(frame: Frame): es.Identifier {
  const target = frame.createIdentifier('result');
  frame.out.push(b.declareVariable('let', target));
  return target;
}

function emitToDestination(frame: Frame, node: ir.Expression, destination: Destination): void {
  if (destination.kind === 'assign') {
    frame.out.push(b.assignment(destination.target, destination.emitResult(frame, node)));
  } else if (destination.kind === 'discard') {
    const value = emitValue(frame, node);
    if (!isAtomic(value)) frame.out.push(b.expressionStatement(value));
  } else if (node.kind === 'call' && frame.analysis.getCallFacts(node).recursion === 'loop') {
    emitSelfTailCall(frame, node);
  } else {
    frame.out.push(b.returnStatement(destination.isInTry ? emitValue(frame, node) : emitTail(frame, node)));
  }
}

function emitTail(frame: Frame, node: ir.Expression): es.Expression {
  if (node.kind === 'call') return emitCall(frame, node, true);
  return node.kind === 'primitive' && !isUnboxed(frame, node)
    ? emitPrimitive(frame, node, true)
    : emitValue(frame, node);
}

/** Emits the statements that precede the result of `node`, and returns the result expression. */
function emitBlockPrefix(frame: Frame, node: ir.Block | ir.ShellScope): ir.Expression {
  if (node.kind === 'block') {
    for (const statement of node.statements) emitStatement(frame, statement);
    return node.result;
  }
  if (frame.analysis.getEffects(node.body) & Effect.ChangesShell) {
    const contained = memoizeStep(
      frame,
      frame.callRuntime('createBlockContext', [frame.emitContext(node.outer, true)]),
    );
    frame.out.push(b.declareVariable('const', frame.declareName(node.context), contained));
  } else {
    frame.state.contextAliases.set(node.context, node.outer);
  }
  return node.body;
}

function emitStatement(frame: Frame, statement: ir.Statement): void {
  if (statement.kind === 'define') return emitDefinitions(frame, statement);
  if (statement.kind !== 'let') return emitInto(frame, statement, DISCARD);
  const firstIndex = frame.out.length;
  const value = emitForVariable(frame, statement.variable, statement.value);
  frame.out.push(b.declareVariable('const', frame.declareName(statement.variable), value));
  setStatementSpans(frame, firstIndex, getSpans(statement).statement);
}

function emitMatch(frame: Frame, node: ir.Match, destination: Destination): void {
  const { scrutinee, arms, site } = node;
  const variant = frame.bindTemporary(emitValue(frame, scrutinee), 'variant');
  const cases = arms.map(({ tag, payload, body }, index) => {
    const spans = getSpans(node).bodies?.[index];
    const statements = frame.collectStatements(() => {
      const payloadValue = b.logical('??', b.member(variant, 'payload'), b.literal(null));
      if (payload) frame.out.push(b.declareVariable('const', frame.declareName(payload), payloadValue));
      emitInto(frame, body, destination, spans?.result);
      if (destination.kind !== 'return') frame.out.push(b.BREAK);
    });
    return [b.literal(tag), statements, spans?.whole] as const;
  });
  const unmatched = b.throwStatement(frame.callRuntime('createUnmatchedCaseFailure', [variant], site));
  frame.out.push(
    b.withDefaultSpan(
      b.switchStatement(frame.callRuntime('getVariantTag', [variant]), [...cases, [null, [unmatched]]]),
      getSpans(node).statement,
    ),
  );
}
