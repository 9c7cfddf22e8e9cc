import type { Diagnostic, Span } from './diagnostic.ts';

export type SyntaxErrorDetails = Pick<Diagnostic, 'message' | 'label' | 'related' | 'note' | 'hint' | 'fix'>;

export function createSyntaxError(span: Span, details: SyntaxErrorDetails, code = 'P0001'): Diagnostic {
  return { severity: 'error', code, span, ...details };
}

export function isSyntaxError({ code }: Diagnostic): boolean {
  return code.startsWith('L') || code.startsWith('P');
}

/** Unwinds the parser to a statement boundary. */
export class ParseError {
  constructor(readonly diagnostic: Diagnostic) {}
}
