/** Finds the source range of each named function, by which a call stack names its frames. */
import type { FunctionRange } from '../../runtime/base/site.ts';
import type * as ir from '../lower/ir.ts';
import { visitAll } from '../lower/traverse.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';

/** A function is named by the `let` that binds it, or by the record field whose value it is. */
export function findFunctionRanges(roots: readonly ir.Statement[]): Map<SourceFile, FunctionRange[]> {
  const rangesByFile = new Map<SourceFile, Map<number, FunctionRange>>();
  const addFunction = (name: string, { signature, span: { file, start, end } }: ir.Fn): void => {
    if (!signature) return;
    const ranges = rangesByFile.get(file) ?? new Map<number, FunctionRange>();
    // An export wrapper has the span of the function that it wraps, and is defined after it.
    if (!ranges.has(start)) rangesByFile.set(file, ranges.set(start, [name, start, end]));
  };
  for (const root of roots) {
    visitAll(root, (node) => {
      if (node.kind === 'define') {
        for (const { name, definition } of node.variables) addFunction(name, definition!);
      } else if (node.kind === 'record' || node.kind === 'update') {
        for (const [key, value] of node.fields) if (value.kind === 'closure') addFunction(key, value.fn);
      }
    });
  }
  return new Map(
    [...rangesByFile].map(([file, ranges]) => [file, [...ranges.values()].sort((a, b) => a[1] - b[1])]),
  );
}
