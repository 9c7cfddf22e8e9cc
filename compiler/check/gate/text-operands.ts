import type { Span } from '../../syntax/diagnostic.ts';
import type { CheckError } from '../errors/type-error.ts';
import { resolveTerm, type Type } from '../types/type.ts';

/** A value that is converted to text outside an argument list. */
export interface TextOperand {
  readonly usage: 'string' | 'redirect';
  readonly span: Span;
  readonly type: Type;
}

const TEXT_KINDS: readonly Type['kind'][] = ['variable', 'String', 'Int', 'Float', 'Bool'];

/** Whether a value of `kind` may be part of a string, the target of a redirect, or an environment variable. */
export function isTextKind(kind: Type['kind']): boolean {
  return TEXT_KINDS.includes(kind);
}

/** Returns an error for each operand whose solved type has no text, or is Unit, whose text would be empty. */
export function findNonTextOperands(operands: readonly TextOperand[]): CheckError[] {
  return operands
    .filter(({ type }) => !isTextKind(resolveTerm(type).kind))
    .map((operand) => ({
      kind: resolveTerm(operand.type).kind === 'Unit' ? 'unit-as-text' : 'non-text',
      ...operand,
    }));
}
