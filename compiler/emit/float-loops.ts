/**
 * V8 boxes loop-carried doubles if the loop contains a call, as every checked operation does. A loop of
 * Float arithmetic therefore gets an inner loop of native operators, which only updates the arguments. An
 * iteration that exits the loop or fails a check falls through to the general code.
 */
import type * as es from 'estree';
import { isArithmetic } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getTailExpressions } from '../lower/traverse.ts';
import * as b from './builders.ts';
import { createResultCheck, createUncheckedOperation, type NumericKind } from './checked-arithmetic.ts';
import { emitConstant } from './expressions.ts';
import type { Frame } from './frame.ts';
import { emitBoxedFloat, isDouble, getNativeOperator } from './numbers.ts';

/**
 * The maximum number of iterations of the inner loop. It ends for checkpoints, and because V8 keeps the doubles
 * boxed in a loop that it optimized while that was running.
 */
const MAX_UNBOXED_ITERATIONS = 4096;

export function emitUnboxedLoop(frame: Frame, fn: ir.Fn): void {
  if (!fn.parameters.some((parameter) => isDouble(frame, parameter))) return;
  const iteration = new UnboxedIteration(frame, fn);
  const body = frame.collectStatements(() => iteration.emit(fn.body));
  if (!iteration.isSupported) return;
  // Unary plus tells V8 that each slot is a number on entry to the loop.
  for (const slot of frame.loopSlots.filter((_, index) => isDouble(frame, fn.parameters[index]!)))
    frame.out.push(b.assignment(slot, b.unary('+', slot)));
  const loop = b.countedLoop(frame.createIdentifier('iteration'), MAX_UNBOXED_ITERATIONS, body);
  const guards = [...iteration.outerIntegers].map((name): es.Expression =>
    b.binary('===', b.unary('typeof', b.id(name)), b.literal('number')),
  );
  frame.out.push(
    guards.length > 0
      ? b.ifStatement(
          guards.reduce((all, next) => b.logical('&&', all, next)),
          loop,
        )
      : loop,
  );
}

class UnboxedIteration {
  /** Whether every path to the next iteration is arithmetic on values of known kinds. */
  isSupported = true;
  /** The Int variables that are defined outside the iteration, and so may be bigints. */
  readonly outerIntegers = new Set<string>();
  private readonly locals = new Map<ir.Variable, es.Expression>();

  constructor(
    private readonly frame: Frame,
    private readonly fn: ir.Fn,
  ) {}

  emit(node: ir.Expression): void {
    const { frame, fn } = this;
    const isLoopCall = (tail: ir.Expression): boolean =>
      tail.kind === 'call' && frame.analysis.getCallFacts(tail).recursion === 'loop';
    if (!getTailExpressions(node).some(isLoopCall)) {
      frame.out.push(b.BREAK);
    } else if (node.kind === 'if') {
      const emitArm = (part: ir.Expression): es.Statement[] => frame.collectStatements(() => this.emit(part));
      const test = this.emitChecked(node.test);
      frame.out.push(b.ifElse(test, emitArm(node.consequent), emitArm(node.alternate)));
    } else if (node.kind === 'block') {
      this.emit(this.emitBlockPrefix(node));
    } else if (node.kind === 'call' && node.context === fn.context) {
      this.emitNextArguments(node);
    } else {
      this.isSupported = false;
    }
  }

  private emitNextArguments({ args }: ir.Call): void {
    const { frame, fn } = this;
    const assignments = args.flatMap((arg, index) => {
      const parameter = fn.parameters[index]!;
      if (arg === parameter) return [];
      const needsBox = isDouble(frame, arg) && !isDouble(frame, parameter);
      return b.assignment(
        frame.loopSlots[index]!,
        needsBox ? emitBoxedFloat(frame, this.emitSaved(arg)) : this.emitSaved(arg),
      );
    });
    frame.out.push(...assignments);
  }

  private emitBlockPrefix({ statements, result }: ir.Block): ir.Expression {
    for (const statement of statements) {
      if (statement.kind === 'let') this.locals.set(statement.variable, this.emitSaved(statement.value));
      else this.isSupported = false;
    }
    return result;
  }

  /** Evaluates `node` into a temporary, which assigning the next iteration's arguments does not change. */
  private emitSaved(node: ir.Expression): es.Expression {
    const value = this.emitChecked(node);
    return node.kind === 'operation' ? this.frame.bindTemporary(value) : this.frame.copyToTemporary(value);
  }

  private emitChecked(node: ir.Expression): es.Expression {
    if (node.kind !== 'operation' || !isArithmetic(node.operator)) return this.emitUnchecked(node);
    const value = this.frame.bindTemporary(this.emitUnchecked(node));
    const isValid = createResultCheck(isDouble(this.frame, node) ? 'Float' : 'Int', value);
    this.frame.out.push(b.ifStatement(b.unary('!', isValid), b.BREAK));
    return value;
  }

  private emitUnchecked(node: ir.Expression): es.Expression {
    const kind = this.frame.analysis.getKind(node);
    if (kind === undefined || kind === 'String') return this.markUnsupported();
    switch (node.kind) {
      case 'constant':
        return kind !== 'Int' || Number.isSafeInteger(Number(node.value))
          ? emitConstant(node)
          : this.markUnsupported();
      case 'variable':
        return this.locals.get(node) ?? this.referenceOuterVariable(node, kind);
      case 'operation':
        return this.emitOperation(node, kind);
      case 'strict-equality':
        return b.binary('===', this.emitChecked(node.left), this.emitChecked(node.right));
      case 'if':
        return b.conditional(
          this.emitChecked(node.test),
          this.emitChecked(node.consequent),
          this.emitChecked(node.alternate),
        );
      case 'block':
        return this.emitChecked(this.emitBlockPrefix(node));
      case 'shell-scope':
        return this.emitChecked(node.body);
      case 'primitive':
        return this.emitConversion(node, kind);
      default:
        return this.markUnsupported();
    }
  }

  private referenceOuterVariable(variable: ir.Variable, kind: ir.ScalarKind): es.Expression {
    const name =
      this.frame.loopSlots[this.fn.parameters.indexOf(variable)] ?? this.frame.getIdentifier(variable);
    if (kind === 'Int') this.outerIntegers.add(name.name);
    return name;
  }

  private emitOperation({ operator, left, right }: ir.Operation, kind: ir.ScalarKind): es.Expression {
    const kinds = [left, right].map(this.frame.analysis.getKind);
    const mixesKinds = kinds[0] !== kinds[1] && kind !== 'Float';
    if (mixesKinds || kinds.includes('Bool') || (operator === '%' && kinds.includes('Float')))
      return this.markUnsupported();
    // An infinity propagates to every Float result unless it is the divisor, so one check covers a whole
    // expression.
    const emitOperand = (node: ir.Expression, isDivisor: boolean): es.Expression =>
      kind === 'Float' && isDouble(this.frame, node) && !isDivisor
        ? this.emitUnchecked(node)
        : this.emitChecked(node);
    const operands = [emitOperand(left, false), emitOperand(right, operator === '/')] as const;
    return isArithmetic(operator)
      ? createUncheckedOperation(kind as NumericKind, operator, ...operands)
      : b.binary(getNativeOperator(operator), ...operands);
  }

  private emitConversion(
    { intrinsic, promotesInt, args: [arg] }: ir.Primitive,
    kind: ir.ScalarKind,
  ): es.Expression {
    const argumentKind = arg && this.frame.analysis.getKind(arg);
    if (intrinsic === 'negate' && kind === 'Float') return b.unary('-', this.emitChecked(arg!));
    const keepsValue =
      (intrinsic === 'assert-kind' && argumentKind === kind) || (promotesInt && argumentKind === 'Int');
    return keepsValue ? this.emitChecked(arg!) : this.markUnsupported();
  }

  private markUnsupported(): es.Expression {
    this.isSupported = false;
    return b.literal(undefined);
  }
}
