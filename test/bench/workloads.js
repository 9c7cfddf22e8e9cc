import {
  generateAccessLog,
  generateScript,
  generateLogLines,
  generateOrdersCsv,
  generateOrdersJson,
  generateOrdersJsonLines,
} from './inputs.js';
import { createPhotoTree, createReleaseTree, createResultTree, createSourceTree } from './trees.js';

const PURE = ['run', 'executable', 'import'];
const LIBC = ['run', 'executable', 'import'];
const ALL = ['run', 'executable', 'portable', 'import'];
const STARTUP_ROUND_COUNT = 21;

const createTargets = (modes, limits) => Object.fromEntries(modes.map((mode) => [mode, limits]));
const createNodeWorkloads = (limit, titles) =>
  Object.entries(titles).map(([name, title]) => ({
    name,
    title,
    rounds: 5,
    targets: createTargets(PURE, { node: limit }),
  }));
const createCompilerWorkload = (name, title, mode, lines, limit) => ({
  name,
  title,
  directory: 'empty',
  rounds: 5,
  source: () => generateScript(lines),
  targets: { [mode]: { node: limit } },
});
const createChore = (name, title, createTree) => ({
  name,
  title,
  createTree,
  targets: createTargets(ALL, { bash: 0.1, bun: 0.25, node: 2, zx: 0.5, execa: 0.5 }),
});
const createPureParWorkload = (name, title) => ({
  name,
  title,
  rounds: 5,
  baseline: 'map',
  targets: Object.fromEntries(PURE.map((mode) => [mode, { node: 1.8, [`${mode}, map`]: 1.2 }])),
});
const createLineWorkload = (name, extra) => ({
  name,
  title: `3 million lines through \`${name}\``,
  input: generateLogLines,
  megabytes: 120,
  targets: createTargets(ALL, { readline: 0.5, bun: 0.5, zx: 0.25 }),
  ...extra,
});

/**
 * A workload's directory contains `main.ral` and a file for each peer. Any other ral file in it is `main.ral`
 * after an edit that keeps its result, which is built as an executable and compared with that mode's targets.
 *
 *     targets      for each mode to run, the maximum ratio allowed against each peer
 *     megabytes    the maximum peak memory allowed
 *     input        generates the text of a file, whose path is the program's argument
 *     createTree   fills the directory `tree` before each run. Every program must leave it the same.
 *     source       generates `main.ral`
 *     baseline     a ral file that is a peer, run in the same mode as `main.ral`
 *     bulkOutput   the output goes down a pipe to `cksum`
 *
 * The `host` mode builds `main.ral` as a module and runs the workload's `host.js`, which imports it.
 * The `portable` mode is omitted where no process starts, since `--no-native` then changes nothing.
 */
export const WORKLOADS = [
  createChore('stage-files', 'Staging 400 files', createSourceTree),
  createChore('prune-releases', 'Pruning 560 old releases', createReleaseTree),
  createChore('rename-files', 'Renaming 600 files by pattern', createPhotoTree),
  createChore('assemble-report', 'Assembling a report from 500 files', createResultTree),
  {
    name: 'hello',
    title: '`echo hello`',
    rounds: STARTUP_ROUND_COUNT,
    targets: { run: {}, executable: { node: 1.15, zx: 1 / 3 }, import: {} },
  },
  {
    name: 'run-script',
    title: '`ralc run` of 200 lines',
    directory: 'hello',
    rounds: STARTUP_ROUND_COUNT,
    source: () => generateScript(200),
    targets: { 'first run': { zx: 1 }, run: { zx: 0.5 } },
  },
  ...createNodeWorkloads(1.5, {
    calls: 'Recursive calls',
    'tail-loop': 'A tail loop of Int arithmetic',
    floats: 'Float arithmetic',
    records: 'Records',
    case: '`case`',
  }),
  ...createNodeWorkloads(2, {
    append: '200,000 appends',
    prepend: '200,000 prepends',
    'head-and-rest': 'A head-and-rest walk of 200,000',
    'map-updates': '200,000 map updates',
    accumulate: '200,000 appends and map updates in one `fold`',
    'map-filter-fold': '`map`, `filter` and `fold` of a million',
    sort: 'Sorting a million',
    'group-by': '`group-by` of a million',
    nub: '`nub` of a million',
    strings: 'String functions on a million',
    regex: 'Regex functions on a million',
  }),
  createPureParWorkload('par-light', '`par` over a million small computations'),
  createPureParWorkload('par-heavy', '`par` over 8 long computations'),
  createLineWorkload('fold-lines'),
  createLineWorkload('map-lines', { bulkOutput: true }),
  {
    name: 'count-fields',
    title: 'Splitting a million log lines and counting by one field',
    input: generateAccessLog,
    targets: createTargets(PURE, { mawk: 1.5 }),
  },
  {
    name: 'echo',
    title: '500,000 `echo`s into a pipe',
    bulkOutput: true,
    targets: createTargets(PURE, { node: 0.2, bash: 0.2 }),
  },
  {
    name: 'json',
    title: 'Reshaping 50 MB of JSON',
    input: generateOrdersJson,
    bulkOutput: true,
    targets: createTargets(PURE, { node: 2 }),
  },
  {
    name: 'json-lines',
    title: 'Filtering and summing 45 MB of JSON Lines',
    input: generateOrdersJsonLines,
    megabytes: 120,
    targets: createTargets(PURE, { jq: 0.4, node: 1.2 }),
  },
  {
    name: 'csv',
    title: 'Reshaping 50 MB of CSV',
    input: generateOrdersCsv,
    bulkOutput: true,
    targets: createTargets(PURE, { node: 1.2 }),
  },
  {
    name: 'par',
    title: '`par` over 1,000 commands, 8 at a time',
    targets: { ...createTargets(LIBC, { xargs: 1.1 }), portable: {} },
  },
  {
    name: 'captures',
    title: '1,000 captured commands',
    targets: {
      ...createTargets(LIBC, { bash: 0.95, bun: 1, zx: 0.25, execa: 0.33 }),
      portable: { zx: 0.5, execa: 0.5 },
    },
  },
  {
    name: 'host-calls',
    title: '1,000 imported calls that each run one command',
    targets: { host: { execa: 0.5 } },
  },
  {
    name: 'host-lines',
    title: '3 million lines through `.lines()`',
    input: generateLogLines,
    targets: { host: { execa: 0.5 } },
  },
  {
    name: 'pipelines',
    title: '300 three-stage pipelines',
    targets: {
      ...createTargets(LIBC, { bash: 0.95, bun: 1, zx: 0.4, execa: 0.25 }),
      portable: { zx: 1, execa: 0.6 },
    },
  },
  {
    name: 'throughput',
    title: '1 GB through three externals',
    rounds: 11,
    targets: createTargets(ALL, { bash: 1.1 }),
  },
  {
    name: 'large-process',
    title: '500 spawns while holding 800 MB',
    baseline: 'small',
    targets: { executable: { 'executable, small': 1.2 }, portable: { 'portable, small': Infinity } },
  },
  createCompilerWorkload('check-10k', '`ralc check` of 10,000 lines', 'check', 10_000, 8),
  createCompilerWorkload('fmt-10k', '`ralc fmt` of 10,000 lines', 'fmt', 10_000, 8),
  createCompilerWorkload('check-100k', '`ralc check` of 100,000 lines', 'check', 100_000, 36),
  createCompilerWorkload('build-script', '`ralc build` of 200 lines', 'build', 200, 8),
];
