/** Generates `runtime/values/arithmetic.generated.ts` from the definitions in `checked-arithmetic.ts`. */
import { generate } from 'astring';
import type { ArithmeticOperator } from '../lower/ir.ts';
import * as b from './builders.ts';
import {
  createResultCheck,
  createUncheckedOperation,
  OPERATOR_FUNCTIONS,
  type NumericKind,
} from './checked-arithmetic.ts';

const HEADER = `// Generated from compiler/emit/checked-arithmetic.ts by \`npm run generate\`. Do not edit.
// Each function is small enough for V8 to inline, and delegates every rare case to \`calculateSlowPath\`.
import type { Site } from '../base/site.ts';
import { calculateSlowPath, type Operator } from './numbers.ts';
import { Float, type Int, type Value } from './value.ts';`;

const FOOTER = `/** Its result is unused, because V8 would box a double that could come from this call. */
function throwDoubleFailure(operator: Operator, a: number, b: number, at: Site): void {
  calculateSlowPath(operator, new Float(a), new Float(b), at);
}`;

/** Returns the TypeScript source of the runtime's arithmetic operators, before formatting. */
export function generateArithmeticSource(): string {
  const operators = Object.keys(OPERATOR_FUNCTIONS) as ArithmeticOperator[];
  const functions = [...operators.map(printGeneralFunction), ...operators.flatMap(printDoubleFunction)];
  return [HEADER, ...functions, FOOTER].join('\n\n');
}

function printGeneralFunction(operator: ArithmeticOperator): string {
  const { general, doubles } = OPERATOR_FUNCTIONS[operator];
  const floatBranch = `else if (a instanceof Float && b instanceof Float) {
    const result = ${printOperation('Float', operator, 'a.value', 'b.value')};
    if (${printResultCheck('Float')}) return new Float(result);
  }`;
  return `export function ${general}(a: Value, b: Value, at: Site): Int | Float {
    if (typeof a === 'number' && typeof b === 'number') {
      const result = ${printOperation('Int', operator, 'a', 'b')};
      if (${printResultCheck('Int')}) return result;
    } ${doubles ? floatBranch : ''}
    return calculateSlowPath('${operator}', a, b, at);
  }`;
}

function printDoubleFunction(operator: ArithmeticOperator): string[] {
  const { doubles } = OPERATOR_FUNCTIONS[operator];
  if (!doubles) return [];
  return [
    `export function ${doubles}(a: number, b: number, at: Site): number {
      const result = ${printOperation('Float', operator, 'a', 'b')};
      if (!${printResultCheck('Float')}) throwDoubleFailure('${operator}', a, b, at);
      return result;
    }`,
  ];
}

function printOperation(
  kind: NumericKind,
  operator: ArithmeticOperator,
  left: string,
  right: string,
): string {
  return generate(createUncheckedOperation(kind, operator, b.id(left), b.id(right)));
}

function printResultCheck(kind: NumericKind): string {
  return generate(createResultCheck(kind, b.id('result')));
}
