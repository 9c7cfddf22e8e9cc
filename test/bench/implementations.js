import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { timeCommand } from './timing.js';
import { getBunExecutable, RALC, ROOT } from './workspace.js';

const node = (file) => [process.execPath, file];
const bash = (file) => ['bash', file];

const PEERS = {
  node,
  readline: node,
  zx: node,
  execa: node,
  dax: (file) => [process.execPath, '--require', join(ROOT, 'test/bench/peers/with-resolvers.cjs'), file],
  bun: (file) => [getBunExecutable(), file],
  bash,
  xargs: bash,
  jq: bash,
  mawk: bash,
};

/** Loops that may have to yield to a signal are allowed twice the time of plain ones. */
const LIMIT_FACTORS = { 'in-guard': 2 };

function buildScript(source, suffix, ...flags) {
  const output = source.replace(/\.ral$/, suffix);
  timeCommand([...RALC, 'build', source, '-o', output, ...flags]);
  return output;
}

/** The ways to run a ral file. Each prepares it, and returns its command and any `beforeRound` callback. */
const MODES = {
  run: (source) => ({ command: [...RALC, 'run', source] }),
  'first run': (source) => {
    const copy = source.replace(/\.ral$/, '.new.ral');
    cpSync(source, copy);
    return { command: [...RALC, 'run', copy], beforeRound: () => appendFileSync(copy, '# edited\n') };
  },
  executable: (source) => ({ command: [buildScript(source, '-default')] }),
  portable: (source) => ({ command: [buildScript(source, '-portable', '--no-native')] }),
  import: (source) => {
    // In a block its bindings are not exported, and so not copied into JavaScript.
    const wrapped = source.replace(/\.ral$/, '.library.ral');
    writeFileSync(wrapped, `!{\n${readFileSync(source, 'utf8')}}\n`);
    const library = parse(buildScript(wrapped, '.mjs', '--format', 'esm')).base;
    const host = source.replace(/\.ral$/, '.host.js');
    writeFileSync(host, `import run from './${library}';\nawait run(process.argv.slice(2));\n`);
    return { command: node(host) };
  },
  host: (source) => {
    buildScript(source, '.mjs', '--format', 'esm');
    return { command: node(join(parse(source).dir, 'host.js')) };
  },
  check: (source) => ({ command: [...RALC, 'check', source] }),
  // Through standard input, so that every round formats the same unformatted text.
  fmt: (source) => ({ command: ['sh', '-c', 'exec "$@" < "$0" > /dev/null', source, ...RALC, 'fmt', '-'] }),
  build: (source) => ({ command: [...RALC, 'build', source, '-o', `${source}.built`] }),
};

/** Everything that runs for a workload, ready to be timed. ral's implementations have `limits`. */
export function prepareImplementations(workload, workspace, modes, peerNames) {
  const directory = join(workspace, workload.name);
  cpSync(join(ROOT, 'test/bench/workloads', workload.directory ?? workload.name), directory, {
    recursive: true,
  });
  if (workload.source) writeFileSync(join(directory, 'main.ral'), workload.source());
  const files = readdirSync(directory).map((file) => parse(file));
  const peers = files
    .filter(({ name }) => name in PEERS && (peerNames?.includes(name) ?? true))
    .map(({ name, base }) => ({ name, command: PEERS[name](join(directory, base)) }));
  const scripts = files.filter(({ ext }) => ext === '.ral').map(({ name }) => name);
  const ralImplementations = Object.keys(workload.targets)
    .filter((mode) => modes?.includes(mode) ?? true)
    .flatMap((mode) => prepareMode(mode, workload, directory, scripts));
  const args = workload.input ? [join(directory, 'input')] : [];
  if (workload.input) writeFileSync(args[0], workload.input());
  return [...ralImplementations, ...peers].map((each) => ({ ...each, command: [...each.command, ...args] }));
}

function prepareMode(mode, { targets, baseline }, directory, scripts) {
  const prepare = (script, limits) => ({
    name: script === 'main' ? mode : `${mode}, ${script}`,
    limits,
    ...MODES[mode](join(directory, `${script}.ral`)),
  });
  const main = prepare('main', targets[mode]);
  if (baseline) return [main, prepare(baseline)];
  const edits = mode === 'executable' ? scripts.filter((script) => script !== 'main') : [];
  return [main, ...edits.map((edit) => prepare(edit, scaleLimits(targets[mode], LIMIT_FACTORS[edit] ?? 1)))];
}

function scaleLimits(limits, factor) {
  return Object.fromEntries(Object.entries(limits).map(([peer, limit]) => [peer, limit * factor]));
}
