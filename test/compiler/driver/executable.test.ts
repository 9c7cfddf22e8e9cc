import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { executeProcess, RALC, runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';
import { expectRalcSuccess, readFileTree } from './support.ts';

const DEPLOY = `let target = $ARGS[0]
let revision = git rev-parse HEAD
let settings = from-json < settings.json
let hosts = filter { |host| equal $host[stage] $target } $settings[hosts]
guard {
    within [env: [REVISION: $revision]] {
        for $hosts { |host|
            try { tar -cz build | ssh $host[name] 'tar -xz' } { |error|
                echo "$host[name]: $error[message]" 1>&2
                fail $error
            }
        }
    }
} { echo $revision > deployed.txt }
`;

/** Builds `main.ral` into a separate directory, deletes the sources, and returns the path of the executable. */
async function buildExecutable(files: string | Record<string, string>, ...options: string[]) {
  const program = join(createScratchDirectory(), 'program');
  const cwd = createScratchDirectory(typeof files === 'string' ? { 'main.ral': files } : files);
  await expectRalcSuccess(cwd, ['build', 'main.ral', '-o', program, ...options]);
  fs.rmSync(cwd, { recursive: true });
  return program;
}

describe('an executable', () => {
  test('is built from a source that is a pipe', async () => {
    const script = `echo 'echo piped' | "$@" build /dev/stdin -o program && ./program`;
    expect(
      await executeProcess('sh', ['-c', script, 'sh', process.execPath, RALC], {
        cwd: createScratchDirectory(),
      }),
    ).toMatchObject({ stdout: 'piped\n', stderr: '', status: 0 });
  });

  test('is one file, which runs under any package type and through a link', async () => {
    const program = await buildExecutable('echo !{printf hello} $SCRIPT\n');
    const directory = join(program, '..');
    expect(fs.readdirSync(directory)).toEqual(['program']);
    const link = join(createScratchDirectory(), 'link');
    fs.symlinkSync(program, link);
    for (const type of [undefined, 'module', 'commonjs']) {
      if (type) fs.writeFileSync(join(directory, 'package.json'), JSON.stringify({ type }));
      expect(await executeProcess(link, [])).toMatchObject({
        stdout: `hello ${program}\n`,
        stderr: '',
        status: 0,
      });
    }
  });

  test('may have a dot in its name, alone or in an artifact', async () => {
    const cwd = createScratchDirectory({
      'db.backup.ral': 'echo $SCRIPT ...$ARGS\n',
      'package.json': '{ "type": "module" }',
    });
    await expectRalcSuccess(cwd, ['build', 'db.backup.ral', '--recursion-limit', '9000']);
    await expectRalcSuccess(cwd, ['bundle', 'db.backup.ral', '-o', 'out']);
    for (const program of ['./db.backup', 'out/db.backup']) {
      expect(await executeProcess(program, ['--env-file', '-e'], { cwd })).toMatchObject({
        stdout: `${join(cwd, program)} --env-file -e\n`,
        stderr: '',
      });
    }
  });

  test("runs from Node's standard input, as over ssh", async () => {
    const input = fs.readFileSync(await buildExecutable('echo "[$SCRIPT]" ...$ARGS\n'), 'utf8');
    expect(await executeProcess(process.execPath, ['-', 'a'], { input })).toMatchObject({
      stdout: '[] a\n',
      status: 0,
    });
  });

  test.each([
    ['echo hello', []],
    ["re-match '(a+)+$' x", ['re2js']],
    ['from-csv', ['papaparse']],
  ])('of `%s` has the licence notices of %j', async (script, packages) => {
    const text = fs.readFileSync(await buildExecutable(script, '--minify'), 'utf8');
    expect([...text.matchAll(/\/\*! ([\w-]+)/g)].map(([, name]) => name)).toEqual(packages);
  });

  test.each([
    ['cat', false, false],
    ['cat < input 2>&1', false, false],
    ['cat >> output', false, false],
    ['cat > output', true, false],
    ["cat << 'x'", false, true],
  ])(
    'of `%s` includes only the kinds of redirect that it uses',
    async (script, replacesFiles, hasHereString) => {
      const text = fs.readFileSync(await buildExecutable(script), 'utf8');
      expect(text.includes('function overwriteFile')).toBe(replacesFiles);
      expect(text.includes('function createSuppliedInput')).toBe(hasHereString);
    },
  );

  test('receives all of its arguments and its environment', async () => {
    const program = await buildExecutable("echo !{intercalate '|' $ARGS} $ENV['INPUT_DRY-RUN']\n");
    const args = ['--env-file', 'nope', '--help', '--version', '--', '-e'];
    const { stdout } = await executeProcess(program, args, { env: { 'INPUT_DRY-RUN': 'yes' } });
    expect(stdout).toBe(`${args.join('|')} yes\n`);
  });

  test("shows a failure at its module's line, minified and with the source deleted", async () => {
    const files = {
      'main.ral': "let lib = use 'lib/steps.ral'\n!$lib[stop]\n",
      'lib/steps.ral': '# Gives up.\nlet stop = { fail [status: $[1 - 1]] }\n',
    };
    const { stderr, status } = await executeProcess(await buildExecutable(files, '--minify'), []);
    expect(stderr).toMatch(/fail: status must not be 0\n.*--> lib\/steps\.ral:2:14\n.*let stop = /);
    expect(stderr.match(/^\s+at .*/gm)).toEqual(['    at stop (lib/steps.ral:2:14)', '    at main.ral:2:1']);
    expect(status).toBe(1);
  });

  test.each([
    ['echo hello', 'echo hello\n', 15_000],
    ['a deploy script', DEPLOY, 100_000],
  ])('of %s is small when minified, without the addon', async (_, script, limit) => {
    expect(fs.statSync(await buildExecutable(script, '--minify', '--no-native')).size).toBeLessThan(limit);
  });

  test('is reproducible across build directories, and contains no absolute build path', async () => {
    const files = { 'src/main.ral': "use '../lib/m.ral'\n", 'lib/m.ral': 'cat $SCRIPT\n' };
    const [firstDirectory, secondDirectory] = [createScratchDirectory(files), createScratchDirectory(files)];
    await expectRalcSuccess(firstDirectory, ['build', 'src/main.ral', '--source-map']);
    await expectRalcSuccess('/', ['build', join(secondDirectory, 'src/main.ral'), '--source-map']);
    expect(readFileTree(secondDirectory)).toEqual(readFileTree(firstDirectory));
    for (const path of [secondDirectory, ROOT])
      expect(JSON.stringify(readFileTree(secondDirectory))).not.toContain(path);
  });

  test('includes the compiler if it loads a computed path, and ralc reports that', async () => {
    const cwd = createScratchDirectory({
      'main.ral': 'let m = use $ARGS[0]\necho $m[answer]\n',
      'good.ral': 'let answer = $[6 * 7]\n',
      'bad.ral': '/bin/cat [1]\n',
      'package.json': '{ "type": "module" }',
    });
    expect((await runRalc(['build', 'main.ral'], { cwd })).stderr).toContain("'main' includes the compiler");
    expect((await executeProcess('./main', ['good.ral'], { cwd })).stdout).toBe('42\n');
    expect((await executeProcess('./main', ['bad.ral'], { cwd })).stderr).toMatch(/T0057.*bad\.ral:1:10/s);
  });

  test('keeps its profiles', async () => {
    const files = { 'main.ral': 'printf ok; uname\n', 'p.ral': "return [exec: [printf: 'allow']]\n" };
    const program = await buildExecutable(files, '--capabilities', 'p.ral');
    expect(await executeProcess(program, [])).toMatchObject({ stdout: 'ok', status: 1 });
  });

  test('keeps its recursion limit', async () => {
    const script =
      'let f = { |n| if $[$n == 0] { return 0 } else { return $[1 + !{f $[$n - 1]}] } }\necho !{f 30000}';
    const program = await buildExecutable(script, '--recursion-limit', '40000');
    expect((await executeProcess(program, [])).stdout).toBe('30000\n');
  });
});

describe('the output', () => {
  const FILES = {
    'main.ral': "use 'm.ral'\n",
    'm.ral': 'echo hi\n',
    'p.ral': 'return [:]\n',
    plain: 'echo hi\n',
  };

  test('is never another script', async () => {
    const cwd = createScratchDirectory({ 'a.ral': 'echo a\n', 'b.ral': 'echo b\n' });
    const { stderr, status } = await runRalc(['build', 'a.ral', '-o', 'b.ral'], { cwd });
    expect([stderr, status]).toEqual([expect.stringContaining('would overwrite a script'), 1]);
    expect(fs.readFileSync(join(cwd, 'b.ral'), 'utf8')).toBe('echo b\n');
  });

  test('is never an input, by any path', async () => {
    const cwd = createScratchDirectory(FILES);
    fs.symlinkSync('main.ral', join(cwd, 'soft'));
    fs.linkSync(join(cwd, 'main.ral'), join(cwd, 'hard'));
    fs.symlinkSync('.', join(cwd, 'here'));
    const outputs = ['main.ral', 'm.ral', 'p.ral', 'soft', 'hard', 'here/m.ral'];
    const commands = outputs.map((output) => ['main.ral', '--capabilities', 'p.ral', '-o', output]);
    for (const command of [...commands, ['plain']]) {
      const outcome = await runRalc(['build', ...command], { cwd });
      expect(outcome).toMatchObject({
        stderr: expect.stringMatching(/^ralc: .*overwrite the input.*\n$/),
        status: 1,
      });
    }
    for (const [name, text] of Object.entries(FILES))
      expect(fs.readFileSync(join(cwd, name), 'utf8')).toBe(text);
  });

  test.each([
    ['directory', 'it is a directory'],
    ['pipe', 'it is not a regular file'],
    ['plain/out', 'not a directory'],
  ])('cannot be %s', async (output, cause) => {
    const cwd = createScratchDirectory({ ...FILES, 'directory/x': '' });
    await executeProcess('mkfifo', ['pipe'], { cwd });
    expect((await runRalc(['build', 'main.ral', '-o', output], { cwd })).stderr).toContain(
      `cannot write '${output}': ${cause}`,
    );
  });

  test('is written to the target of a symbolic link, even a dangling one', async () => {
    const cwd = createScratchDirectory(FILES);
    fs.symlinkSync('releases/next', join(cwd, 'current'));
    await expectRalcSuccess(cwd, ['build', 'main.ral', '-o', 'current']);
    expect(fs.readlinkSync(join(cwd, 'current'))).toBe('releases/next');
    expect((await executeProcess(join(cwd, 'releases/next'), [])).stdout).toBe('hi\n');
  });

  test('and the cache do not hang on a directory that rejects new entries', async () => {
    const options = { cwd: createScratchDirectory(FILES), env: { RALC_CACHE_DIR: '/proc/absent/cache' } };
    expect(await runRalc(['main.ral'], options)).toMatchObject({ stdout: 'hi\n', status: 0 });
    expect(await runRalc(['build', 'main.ral', '-o', '/proc/absent/program'], options)).toMatchObject({
      stderr: expect.stringMatching(/^ralc: cannot write '\/proc\/absent\/program': .*\n$/),
      status: 1,
    });
  });

  test('is replaced atomically, and only by a build that succeeds', async () => {
    const cwd = createScratchDirectory({ ...FILES, 'bad.ral': 'cat [1]\n', 'out/program': 'old' });
    const before = readFileTree(cwd);
    expect((await runRalc(['build', 'bad.ral', '-o', 'out/program'], { cwd })).status).toBe(1);
    const tooLarge = await executeProcess(
      'sh',
      ['-c', 'ulimit -f 1; "$0" build main.ral -o out/program', RALC],
      {
        cwd,
      },
    );
    expect(tooLarge.stderr).toContain("cannot write 'out/program'");
    expect(readFileTree(cwd)).toEqual(before);

    const reader = fs.openSync(join(cwd, 'out/program'), 'r');
    await expectRalcSuccess(cwd, ['build', 'main.ral', '-o', 'out/program']);
    expect(fs.readFileSync(reader, 'utf8')).toBe('old');
    fs.closeSync(reader);
    expect((await executeProcess('out/program', [], { cwd })).stdout).toBe('hi\n');
  });
});

test('--watch rebuilds when the script or a module changes, and recovers from an error', async () => {
  const cwd = createScratchDirectory({ 'main.ral': "use 'm.ral'\n", 'm.ral': 'echo one\n' });
  const watcher = spawn(RALC, ['build', 'main.ral', '--watch'], { cwd });
  const ended = once(watcher, 'exit');
  onTestFinished(async () => void (watcher.kill(), await ended));
  const lines = createInterface(watcher.stderr)[Symbol.asyncIterator]();
  const waitForBuild = async () => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.endsWith('watching for changes'))
        return [line.value, (await executeProcess('./main', [], { cwd })).stdout];
    }
    throw new Error('the watcher ended');
  };
  const saveAndWaitForBuild = (name: string, text: string) => {
    fs.writeFileSync(join(cwd, 'draft'), text);
    fs.renameSync(join(cwd, 'draft'), join(cwd, name));
    return waitForBuild();
  };
  const [BUILT, FAILED] = [
    "ralc: built 'main'; watching for changes",
    'ralc: not built; watching for changes',
  ];
  expect(await waitForBuild()).toEqual([BUILT, 'one\n']);
  expect(await saveAndWaitForBuild('m.ral', 'cat [1]\n')).toEqual([FAILED, 'one\n']);
  expect(await saveAndWaitForBuild('m.ral', 'echo two\n')).toEqual([BUILT, 'two\n']);
  expect(await saveAndWaitForBuild('main.ral', 'echo three\n')).toEqual([BUILT, 'three\n']);
});
