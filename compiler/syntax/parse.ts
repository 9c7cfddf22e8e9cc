import type { Diagnostic, SourceFile } from './diagnostic.ts';
import type { Statement } from './ast.ts';
import { ParseError } from './errors.ts';
import { Scanner } from './scanner.ts';
import { parseStatements } from './statements.ts';
import type { TypeNode } from './type-ast.ts';
import { parseAnnotation } from './types.ts';
import { failExpecting } from './unexpected-tokens.ts';

export interface ParseResult {
  readonly statements: readonly Statement[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ParseOptions {
  /**
   * Continue after a syntax error, for editors. Otherwise the result has the first error and no
   * statements.
   */
  readonly recover?: boolean | undefined;
}

export function parseFile(file: SourceFile, options: ParseOptions = {}): ParseResult {
  const scanner = new Scanner(file, options.recover ?? false);
  try {
    return { statements: parseStatements(scanner), diagnostics: scanner.errors };
  } catch (thrown) {
    if (thrown instanceof ParseError) return { statements: [], diagnostics: [thrown.diagnostic] };
    throw thrown;
  }
}

/** Parses `text`, which is a declared type. Throws an `Error` if it is invalid. */
export function parseTypeText(text: string): TypeNode {
  const scanner = new Scanner({ path: '', text }, false);
  try {
    const { type } = parseAnnotation(scanner);
    return scanner.peek() === '' ? type : failExpecting(scanner, 'the end of the type');
  } catch (thrown) {
    if (!(thrown instanceof ParseError)) throw thrown;
    throw new Error(`${thrown.diagnostic.message} in the declared type ${text}`, { cause: thrown });
  }
}
