import { requireDefaultLocale, writeOutput, type Call, type Result } from './call.ts';
import { WC } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { withInputs, type Input } from './input.ts';
import { countNewlines } from './newlines.ts';
import { summarizeStream } from './streams.ts';

/** In the order of the output. */
const COLUMNS = ['-l', '-w', '-m', '-c'];
const DEFAULT_COLUMNS = ['-l', '-w', '-c'];
const PIPE_COLUMN_WIDTH = 7;

export const getWcUtility = /* @__PURE__ */ defineUtility(WC, (call) => {
  const { options, operands } = call;
  const columns = options.size > 0 ? COLUMNS.filter((column) => options.has(column)) : DEFAULT_COLUMNS;
  // GNU quotes such a name, and translates `total`.
  if (operands.some((operand) => operand.includes('\n'))) decline();
  if (operands.length > 1) requireDefaultLocale(call, 'LC_MESSAGES');
  return withInputs(
    call,
    operands,
    (inputs) => countInputs(call, columns, inputs),
    () => (columns.includes('-w') || columns.includes('-m') ? decline() : countStream(call, columns)),
  );
});

function countInputs(call: Call, columns: readonly string[], inputs: readonly Input[]): Result {
  const rows = inputs.map((input) => {
    const needsOnlySize = columns[0] === '-c' && !input.consume;
    // Reading the end of a file checks its permissions and its size.
    const content = input.read(needsOnlySize ? Math.max(0, input.size - 1) : 0, input.size);
    return columns.map((column) => (column === '-c' ? input.size : countColumn(content, column)));
  });
  for (const input of inputs) input.consume?.(input.size);
  const totalSize = inputs.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0);
  const minimumWidth = inputs.every(({ stats }) => stats) ? 1 : PIPE_COLUMN_WIDTH;
  return writeRows(call, rows, Math.max(minimumWidth, String(totalSize).length));
}

async function countStream(call: Call, columns: readonly string[]): Promise<number> {
  const { prefix, restOutput } = await summarizeStream(call, [WC.name, ...columns]);
  const restCounts = restOutput.toString().match(/\d+/g);
  const row = columns.map(
    (column, index) =>
      (column === '-c' ? prefix.length : countNewlines(prefix)) + Number(restCounts?.[index] ?? 0),
  );
  return writeRows(call, [row], PIPE_COLUMN_WIDTH);
}

function countColumn(content: Buffer, column: string): number {
  if (column === '-l') return countNewlines(content);
  const text = content.toString('latin1');
  // The locale classifies any other byte.
  if (/[^\t-\r -~]/.test(text)) decline();
  return column === '-m' ? text.length : (text.match(/\S+/g)?.length ?? 0);
}

function writeRows(call: Call, rows: readonly number[][], width: number): number {
  const columnWidth = rows.length === 1 && rows[0]!.length === 1 ? 0 : width;
  const formatRow = (row: readonly number[], name: string | undefined): string =>
    row.map((count) => String(count).padStart(columnWidth)).join(' ') + (name ? ` ${name}\n` : '\n');
  const output = rows.map((row, index) => formatRow(row, call.operands[index])).join('');
  if (rows.length === 1) return writeOutput(call, output);
  const totals = rows.reduce((sums, row) => sums.map((sum, index) => sum + row[index]!));
  return writeOutput(call, output + formatRow(totals, 'total'));
}
