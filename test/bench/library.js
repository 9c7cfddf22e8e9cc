/**
 * Times each name of the library against the same job written by hand, at one size and at ten times that size.
 * Each file in `library/` exports an array of cases:
 *
 *     name     the builtin
 *     size     the smaller value of `n`
 *     ral      a program over `$n`, which is built as a default executable
 *     node     an ES module over `n` that prints the same text. It may import ralc's dependencies.
 *     files    optional: given `n`, returns the contents of the files in the working directory, by name
 *     server   optional: an ES module that listens on loopback and prints its port, which is `$port` and `port`
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { formatDuration, formatHeader, formatRow, formatWithLimit } from './table.js';
import { getMedianRatio, getMedian, timeCommand, timeImplementations } from './timing.js';
import { RALC, ROOT, withWorkspace } from './workspace.js';

const MAX_RATIO = 1.5;

async function startServer(source) {
  const child = spawn(process.execPath, ['--input-type=module', '-e', source], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(child.stdout, 'data');
  return { child, port: String(line).trim() };
}

/** Returns the cells for one size: ralc's time, and its ratios to Node's elapsed time and processor time. */
function measureSize({ files }, n, port, { directory, rounds }) {
  for (const [name, content] of Object.entries(files?.(n) ?? {}))
    writeFileSync(join(directory, name), content);
  const [ral, node] = timeImplementations(
    [
      { name: 'ral', command: ['./program', String(n), port] },
      { name: 'node', command: [process.execPath, 'program.mjs', String(n), port] },
    ],
    { rounds, directory },
  );
  const ratio = getMedianRatio(ral.times, node.times);
  const processorRatio = getMedianRatio(ral.processorTimes, node.processorTimes);
  return [
    formatDuration(getMedian(ral.times)),
    `${formatWithLimit(`${ratio.toFixed(2)}x`, ratio, MAX_RATIO)}; ${processorRatio.toFixed(2)}x`,
  ];
}

async function measureCase(benchmark, options) {
  const { name, size, ral, node, server } = benchmark;
  const { directory } = options;
  writeFileSync(join(directory, 'program.ral'), `let [n, port] = map $int $ARGS\n${ral}\n`);
  writeFileSync(
    join(directory, 'program.mjs'),
    `const [n, port] = process.argv.slice(2).map(Number);\n${node}\n`,
  );
  timeCommand([...RALC, 'build', 'program.ral', '-o', 'program'], { cwd: directory });
  const { child, port = '0' } = server ? await startServer(server) : {};
  try {
    return formatRow([
      name,
      size,
      ...[size, size * 10].flatMap((n) => measureSize(benchmark, n, port, options)),
    ]);
  } finally {
    child?.kill();
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' } },
});
const isSelected = (...names) => positionals.length === 0 || names.some((name) => positionals.includes(name));

await withWorkspace(async (workspace) => {
  symlinkSync(join(ROOT, 'node_modules'), join(workspace, 'node_modules'));
  const ratios = 'Against Node: elapsed; processor';
  console.log(formatHeader(['Name', 'Size', 'Time', ratios, 'At ten times the size', ratios]));
  for (const file of readdirSync(new URL('library', import.meta.url))) {
    const { default: cases } = await import(`./library/${file}`);
    for (const benchmark of cases.filter(({ name }) => isSelected(name, parse(file).name))) {
      const directory = join(workspace, 'case');
      mkdirSync(directory);
      try {
        console.log(await measureCase(benchmark, { directory, rounds: Number(values.rounds) }));
      } catch (error) {
        console.error(`${benchmark.name}: ${error.message}`);
        process.exitCode = 1;
      }
      rmSync(directory, { recursive: true });
    }
  }
});
