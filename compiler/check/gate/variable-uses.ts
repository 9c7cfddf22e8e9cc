import type { Inference } from '../infer/inference.ts';
import type { VariableUses } from '../infer/variable-uses.ts';
import { resolveTerm } from '../types/type.ts';
import { mayBeIntercepted } from './gate.ts';

/** Adds the operands that inference recorded for its own checks to `inference.variableUses`, and solves that log. */
export function findVariableUses(inference: Inference): VariableUses {
  const { variableUses: log, handlerAnalysis } = inference;
  if (!log) return new Map();
  for (const argument of [...inference.externalArguments, ...inference.externalSpreads])
    if (!mayBeIntercepted(argument, handlerAnalysis)) log.recordUse(argument.type, 'argument');
  for (const { type } of inference.textOperands) log.recordUse(type, 'text');
  for (const { type } of inference.arithmeticOperands) log.recordUse(type, 'arithmetic');
  for (const { operands } of inference.comparisons) {
    if (!operands.some(({ type }) => resolveTerm(type).kind === 'Unit')) continue;
    for (const { type } of operands) log.recordUse(type, 'unit-test');
  }
  return log.solve();
}
