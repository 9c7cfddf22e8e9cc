import type { Statement } from '../syntax/ast.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';
import { ParseError } from '../syntax/errors.ts';
import { Scanner } from '../syntax/scanner.ts';
import { parseNextStatement } from '../syntax/statements.ts';

/** Whether `file` parses to `statements`. It keeps only one of the parsed statements at a time. */
export function hasSameStatements(file: SourceFile, statements: readonly Statement[]): boolean {
  const scanner = new Scanner(file, false);
  try {
    return (
      statements.every((statement) => isSameTree(statement, parseNextStatement(scanner))) &&
      parseNextStatement(scanner) === undefined
    );
  } catch (thrown) {
    if (thrown instanceof ParseError) return false;
    throw thrown;
  }
}

/** Whether two syntax trees are equal, apart from the properties that contain source locations. */
function isSameTree(left: unknown, right: unknown): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return Object.is(left, right);
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return false;
    for (let index = 0; index < left.length; index++)
      if (!isSameTree(left[index], right[index])) return false;
    return true;
  }
  for (const key in left) {
    if (key === 'span' || key === 'keySpan') continue;
    if (!isSameTree(left[key as keyof object], right[key as keyof object])) return false;
  }
  return true;
}
