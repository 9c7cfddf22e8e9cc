/** Runs generated calls in process and through GNU coreutils. `SEED` selects other calls. */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { UTILITIES } from '../../../../runtime/builtins/utilities/catalog.ts';
import { createScratchDirectory, executeProcess, isInstalled, runRalc } from '../../../support/processes.ts';
import { generateScenarios, UTILITY_NAMES } from './scenarios.ts';
import { SPAWNS } from './support.ts';

const SEED = Number(process.env.SEED ?? 1);
const SCENARIO_COUNT = 50;
const NOBODY = 65_534;
const INITIAL_TIME = 1_000_000_000;
const SEPARATOR = '\n<end of call>\n';

const hasCoreutils = /GNU coreutils/.test(spawnSync('/bin/cat', ['--version']).stdout);
const canChangeUser = process.getuid() === 0 && isInstalled('setpriv');
const hasSetfacl = isInstalled('setfacl');

/** `true` and `false` are commands only with a redirect and no argument. */
const formatCommand = (name: string) => `${name} ${['true', 'false'].includes(name) ? '1>&1' : '...$args'}`;

/** After each call it prints what is left of a redirected file, the status, and whether a child has exited. */
const DRIVER = `${SPAWNS}
let run-utility = { |name args|
  ${UTILITY_NAMES.map((name) => `if $[$name == '${name}'] { ${formatCommand(name)} }`).join('\n  ')}
}
let run-call = { |call|
  let run = { run-utility $call[name] $call[args] }
  if $[$call[input] == 'inherited'] { !$run }
  if $[$call[input] == 'file'] { !{ !$run; let rest = from-bytes; echo " rest !{length $rest}" } < $call[path] }
  if $[$call[input] == 'text'] { to-string $call[content] | !$run }
  if $[$call[input] == 'stream'] { ^cat $call[path] | !$run }
}
let scenarios = from-json < scenarios.json
for $scenarios { |scenario|
  within [dir: $scenario[directory], env: [TMPDIR: "$scenario[directory]/other"]] {
    for $scenario[calls] { |call|
      let has-spawned = spawns {
        let status = try { run-call $call; return 0 } { |error| return $error[status] }
        to-string " status $status"
        return unit
      }
      to-string " spawned $has-spawned${SEPARATOR}"
      to-string "${SEPARATOR}" 1>&2
    }
  }
}`;

function createTree(root: string, { directories, files, links }, owner: number | undefined) {
  const setOwner = (path: string, isForeign = false) => {
    if (owner !== undefined && !isForeign) fs.lchownSync(join(root, path), owner, owner);
  };
  for (const { path } of directories) fs.mkdirSync(join(root, path), { recursive: true });
  for (const { path, content } of files) fs.writeFileSync(join(root, path), content);
  for (const [path, target] of Object.entries(links)) {
    fs.symlinkSync(target, join(root, path));
    setOwner(path);
  }
  fs.linkSync(join(root, 'a'), join(root, 'hard'));
  for (const [index, path] of ['older', 'newer'].entries()) {
    fs.writeFileSync(join(root, path), '');
    fs.utimesSync(join(root, path), INITIAL_TIME, INITIAL_TIME + index / 1000);
  }
  const aclPaths = directories.filter(({ hasDefaultAcl }) => hasDefaultAcl).map(({ path }) => path);
  if (hasSetfacl && aclPaths.length > 0)
    spawnSync('setfacl', ['-dm', 'u:1234:rwx,o::-', ...aclPaths], { cwd: root });
  for (const { path, mode, isForeign } of [...files, ...directories.toReversed()]) {
    setOwner(path, isForeign);
    fs.utimesSync(join(root, path), INITIAL_TIME, INITIAL_TIME);
    fs.chmodSync(join(root, path), mode);
  }
  setOwner('.');
}

/** Lists every entry below `root`, and makes the directories removable. */
function describeTree(root: string, directory = ''): string[] {
  return fs.readdirSync(join(root, directory)).flatMap((name) => {
    const path = join(directory, name);
    const file = join(root, path);
    const stats = fs.lstatSync(file);
    const time = stats.mtimeMs > (INITIAL_TIME + 1) * 1000 ? 'modified' : 'unmodified';
    const line = `${path} ${stats.mode.toString(8)} ${stats.uid}:${stats.gid} ${stats.nlink} ${time}`;
    if (stats.isSymbolicLink()) return `${line} -> ${fs.readlinkSync(file)}`;
    fs.chmodSync(file, stats.mode | 0o700);
    return stats.isDirectory()
      ? [line, ...describeTree(root, path)]
      : `${line} ${fs.readFileSync(file, 'latin1')}`;
  });
}

/** Replaces the random part of each name from `mktemp` with its length. */
const maskRandomNames = (text: string) => text.replace(/(?<=tmp\.)[A-Za-z\d]{6,}/g, (name) => name.length);

async function runScenarios(
  program: string,
  scenarios,
  { owner, umask, backend },
  utilities: string,
  root: string,
) {
  const work = join(root, 'work');
  const requests = scenarios.map(({ tree, entry, calls }, index) => {
    const directory = join(work, String(index));
    createTree(join(directory, 'tree'), tree, owner);
    fs.symlinkSync('tree', join(directory, 'tree-link'));
    const addInputFile = (call, callIndex) => {
      const path = join(work, `input-${index}-${callIndex}`);
      if (call.input !== 'inherited') fs.writeFileSync(path, call.content);
      return { ...call, path };
    };
    return { directory: join(directory, entry), calls: calls.map(addInputFile) };
  });
  fs.writeFileSync(join(work, 'scenarios.json'), JSON.stringify(requests));
  const setpriv = owner === undefined ? '' : `setpriv --reuid ${owner} --regid ${owner} --clear-groups`;
  const { status } = await executeProcess(
    'sh',
    [
      '-c',
      `umask ${umask}; exec ${setpriv} "$0" "$1" </dev/null >stdout 2>stderr`,
      process.execPath,
      program,
    ],
    { cwd: work, env: { RALC_UTILITIES: utilities, RALC_BACKEND: backend, LC_ALL: 'C.UTF-8' } },
  );
  const [outputs, errors] = ['stdout', 'stderr'].map((name) =>
    maskRandomNames(fs.readFileSync(join(work, name), 'latin1')).split(SEPARATOR),
  );
  expect(status, errors.at(-1)).toBe(0);
  const results = scenarios.map(({ calls }, index) => ({
    calls: calls.map(({ name, args, input }) => {
      const [, output, spawned] = /^(.*) spawned (true|false)$/s.exec(outputs.shift());
      return { name, args, input, output, error: errors.shift(), hasSpawned: spawned === 'true' };
    }),
    tree: describeTree(join(work, String(index)))
      .map(maskRandomNames)
      .sort(),
  }));
  fs.rmSync(work, { recursive: true });
  return results;
}

test('the generator covers every utility', () => {
  expect(UTILITY_NAMES).toEqual([...UTILITIES.keys()]);
});

describe.skipIf(!hasCoreutils)('the utilities agree with GNU coreutils', () => {
  let program: string;
  beforeAll(async () => {
    let removeDirectory;
    const cwd = createScratchDirectory({ 'driver.ral': DRIVER }, (remove) => (removeDirectory = remove));
    fs.chmodSync(cwd, 0o755);
    expect(await runRalc(['build', 'driver.ral', '-o', 'driver'], { cwd })).toMatchObject({
      stderr: '',
      status: 0,
    });
    program = join(cwd, 'driver');
    return removeDirectory;
  });

  test.for([
    { title: 'as the current user', seed: SEED, umask: '022', backend: 'libc' },
    { title: 'as another user than root', seed: -SEED, umask: '027', backend: 'portable', owner: NOBODY },
  ])('$title', async (variant, { skip }) => {
    if (variant.owner !== undefined && !canChangeUser) skip();
    const root = createScratchDirectory();
    fs.chmodSync(root, 0o755);
    const scenarios = generateScenarios(variant.seed, SCENARIO_COUNT);
    const expected = await runScenarios(program, scenarios, variant, 'system', root);
    const actual = await runScenarios(program, scenarios, variant, '', root);
    for (const [index, { calls, tree }] of actual.entries()) {
      const commands = calls.map(({ name, args }) => JSON.stringify([name, ...args])).join('\n');
      const comparableCalls = calls.map((call) => ({ ...call, hasSpawned: true }));
      expect.soft({ calls: comparableCalls, tree }, commands).toEqual(expected[index]);
    }

    const calls = actual.flatMap(({ calls }) => calls).filter(({ input }) => input !== 'stream');
    const inProcessCalls = calls.filter(({ hasSpawned }) => !hasSpawned);
    expect(new Set(inProcessCalls.map(({ name }) => name))).toEqual(new Set(UTILITY_NAMES));
    expect(inProcessCalls.length / calls.length).toBeGreaterThan(0.5);
  });
});
