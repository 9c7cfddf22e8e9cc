/** Prints a program with mappings for both ends of each function and branch, which coverage tools look up. */
import { generate, GENERATOR, type Generator, type State } from 'astring';
import type * as es from 'estree';
import type { Position, SourceMapGenerator } from 'source-map';
import type { SourceFile } from '../syntax/diagnostic.ts';
import { getSpan, isDuplicate } from './builders.ts';

type PrinterState = State & Position;
type NodePrinter = (this: Generator, node: es.Node, state: PrinterState) => void;

/** A node that starts on a new line. */
interface LineBreak {
  readonly type: 'LineBreak';
  readonly node: es.Node;
}

/**
 * Coverage tools attribute an unmapped position to the nearest mapping on its line. So with `coverageLayout`, a
 * function or branch that is not in the ral source starts on a line without mappings.
 */
export function generateWithMappings(
  program: es.Program,
  coverageLayout: boolean,
  addMapping: (file: SourceFile, offset: number, generated: Position) => void,
): string {
  let lastMappedLine = 0;
  let unmappedDepth = 0;
  let unmappedLine = 0;
  const mapOffset = (file: SourceFile, offset: number, { line, column }: Position): void => {
    if (unmappedDepth > 0 || line === unmappedLine) return;
    lastMappedLine = line;
    addMapping(file, offset, { line, column });
  };

  const wrapPrinter = (print: NodePrinter): NodePrinter =>
    function (node, state) {
      const span = getSpan(node);
      if (coverageLayout && (isDuplicate(node) || isExceptionalPath(node))) {
        unmappedDepth++;
        print.call(this, node, state);
        unmappedDepth--;
      } else if (span) {
        mapOffset(span.file, span.start, state);
        print.call(this, node, state);
        if (node.type === 'BlockStatement' || node.type === 'ArrowFunctionExpression')
          mapOffset(span.file, Math.max(span.start, span.end - 1), {
            line: state.line,
            column: state.column - 1,
          });
      } else if (!coverageLayout) {
        print.call(this, node, state);
      } else if (isBranchingExpression(node) && lastMappedLine === state.line) {
        state.write('(');
        writeLineBreak(state);
        unmappedLine = state.line;
        print.call(this, node, state);
        writeLineBreak(state);
        state.write(')');
      } else if (node.type === 'IfStatement' && node.consequent.type === 'ExpressionStatement') {
        print.call(this, { ...node, consequent: startOnNewLine(node.consequent) }, state);
      } else if (node.type === 'ArrowFunctionExpression' && lastMappedLine === state.line) {
        // astring parenthesizes an object that is the body only if it sees the object's own type.
        const breaksBody = node.expression && node.body.type !== 'ObjectExpression';
        state.write('(');
        writeLineBreak(state);
        print.call(this, breaksBody ? { ...node, body: startOnNewLine(node.body) } : node, state);
        state.write(')');
      } else {
        print.call(this, node, state);
      }
    };

  const printers: Record<string, NodePrinter> = Object.fromEntries(
    Object.entries(GENERATOR).map(([type, print]) => [type, wrapPrinter(print as NodePrinter)]),
  );
  const generator = {
    ...printers,
    LineBreak({ node }: LineBreak, state: PrinterState): void {
      state.indentLevel++;
      writeLineBreak(state);
      printers[node.type]!.call(generator, node, state);
      state.indentLevel--;
    },
  } as unknown as Generator;
  // astring tracks the line and column only if it has a source map. Its own mappings are a subset of those above.
  const sourceMap = { addMapping: () => undefined } as unknown as SourceMapGenerator;
  return generate(program, { generator, sourceMap });
}

function isBranchingExpression({ type }: es.Node): boolean {
  return type === 'ConditionalExpression' || type === 'LogicalExpression';
}

/** Whether `node` runs only to propagate a failure or to wait for a promise. */
function isExceptionalPath(node: es.Node): boolean {
  if (node.type === 'ThrowStatement') return true;
  return (
    node.type === 'IfStatement' &&
    node.test.type === 'BinaryExpression' &&
    node.test.operator === 'instanceof'
  );
}

function startOnNewLine<Node extends es.Node>(node: Node): Node {
  return { type: 'LineBreak', node } satisfies LineBreak as unknown as Node;
}

function writeLineBreak(state: PrinterState): void {
  state.write(state.lineEnd);
  state.write(state.indent.repeat(state.indentLevel));
}
