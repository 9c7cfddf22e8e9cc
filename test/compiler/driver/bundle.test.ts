import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  executeProcess,
  isInstalled,
  RALC,
  runRalc,
  ROOT,
  createScratchDirectory,
} from '../../support/processes.ts';
import { expectRalcSuccess, readFileTree } from './support.ts';

const LONG_NAME = `data/${'déjà vu '.repeat(15)}.txt`;
const FILES = {
  'ops/deploy.ral':
    'let lib = use \'lib.ral\'\nlet here = dirname $SCRIPT\ncat "$here/data/motd" | !$lib[shout]\n',
  'ops/lib.ral': 'let shout = { tr a-z A-Z }\n',
  'ops/status.ral': 'if false { ralc-absent-tool; ./local-tool }\necho fine\n',
  'ops/data/motd': 'hello\n',
  [`ops/${LONG_NAME}`]: 'long\n',
};
const BUNDLE = ['bundle', 'ops/deploy.ral', 'ops/status.ral', '--include', 'ops/data', '-o'];

const readManifest = (directory: string) =>
  JSON.parse(fs.readFileSync(join(directory, 'manifest.json'), 'utf8'));

async function buildBundle(...options: string[]) {
  const cwd = createScratchDirectory(FILES);
  await expectRalcSuccess(cwd, [...BUNDLE, 'out', ...options]);
  return { cwd, out: join(cwd, 'out') };
}

describe('an artifact', () => {
  test('has executables that share a runtime and find their data from any working directory', async () => {
    const { out } = await buildBundle('--minify');
    const tree = readFileTree(out);
    expect(Object.keys(tree)).toEqual([
      LONG_NAME,
      'data/motd',
      'deploy',
      'manifest.json',
      'preflight',
      'ralc-addon.node',
      'ralc-runtime.cjs',
      'status',
    ]);
    expect(tree.deploy.length).toBeLessThan(tree['ralc-runtime.cjs'].length / 10);
    const link = join(createScratchDirectory(), 'link');
    fs.symlinkSync(join(out, 'deploy'), link);
    for (const type of ['module', 'commonjs']) {
      fs.writeFileSync(join(out, 'package.json'), JSON.stringify({ type }));
      expect(await executeProcess(link, [])).toMatchObject({ stdout: 'HELLO\n', stderr: '', status: 0 });
    }
  });

  test('has a manifest of its commands and hashes', async () => {
    const { out } = await buildBundle();
    const { entries, files, node } = readManifest(out);
    expect(entries).toMatchObject([
      { name: 'deploy', source: 'deploy.ral', commands: ['cat', 'dirname', 'tr'], complete: true },
      {
        name: 'status',
        source: 'status.ral',
        commands: ['./local-tool', 'ralc-absent-tool'],
        complete: true,
      },
    ]);
    expect(node).toContain('20.19');
    expect(files).toHaveLength(7);
    for (const { path, sha256 } of files) {
      expect(
        createHash('sha256')
          .update(fs.readFileSync(join(out, path)))
          .digest('hex'),
      ).toBe(sha256);
    }
  });

  test('marks an entry with computed load paths as incomplete, and it can load included files', async () => {
    const cwd = createScratchDirectory({
      'run.ral': 'source "tasks/$ARGS[0].ral"\n',
      'tasks/hi.ral': 'printf hi\n',
    });
    const { stderr } = await runRalc(['bundle', 'run.ral', '--include', 'tasks', '--native', '-o', 'out'], {
      cwd,
    });
    expect(stderr).toContain('includes the compiler');
    expect(readManifest(join(cwd, 'out')).entries).toMatchObject([
      { complete: false, unknownLoads: ['run.ral:1:1'] },
    ]);
    expect(
      (await executeProcess(join(cwd, 'out/run'), ['hi'], { env: { RALC_BACKEND: 'libc' } })).stdout,
    ).toBe('hi');
    const preflight = await executeProcess(join(cwd, 'out/preflight'), []);
    expect(preflight).toMatchObject({
      stdout: expect.stringMatching(/not checked.*run\.ral:1:1/),
      status: 0,
    });
  });

  test('does not require a command that the script handles itself', async () => {
    const cwd = createScratchDirectory({
      'run.ral': `alias ralc-short { |words| printf %s ...$words }
ralc-short hi
within [handlers: [ralc-wrapped: { |words| ralc-wrapped ...$words }]] { ralc-wrapped }
grant [net: false] { printf hi }
`,
    });
    await expectRalcSuccess(cwd, ['bundle', 'run.ral', '-o', 'out']);
    expect(readManifest(join(cwd, 'out')).entries).toMatchObject([
      { commands: ['bwrap', 'printf', 'ralc-short', 'ralc-wrapped'], optional: ['bwrap', 'ralc-short'] },
    ]);
    expect(await executeProcess(join(cwd, 'out/preflight'), [])).toMatchObject({
      stdout: expect.stringContaining('missing optional command: ralc-short'),
      stderr: 'preflight: missing command: ralc-wrapped (run by run)\n',
    });
  });

  test('has a preflight check of commands and files', async () => {
    const { out } = await buildBundle();
    const runPreflight = (env = {}) => executeProcess(join(out, 'preflight'), [], { env });
    expect(await runPreflight()).toMatchObject({
      stdout: expect.stringContaining('./local-tool'),
      stderr: 'preflight: missing command: ralc-absent-tool (run by status)\n',
      status: 1,
    });

    const tools = createScratchDirectory({ 'ralc-absent-tool': '' });
    const env = { PATH: `${tools}:${process.env.PATH}` };
    expect((await runPreflight(env)).status).toBe(1);
    fs.chmodSync(join(tools, 'ralc-absent-tool'), 0o755);
    expect(await runPreflight(env)).toMatchObject({ stderr: '', status: 0 });

    fs.appendFileSync(join(out, 'data/motd'), '!');
    fs.rmSync(join(out, 'status'));
    expect((await runPreflight(env)).stderr).toBe(
      'preflight: changed file: data/motd\npreflight: missing file: status\n',
    );
  });

  test.for([
    ['out.tar.gz', 'tar', '-xzf'],
    ['out.zip', 'unzip', '-q'],
  ])('%s unpacks to the same files, and is reproducible', async ([name, unpacker, flags], { skip }) => {
    skip(!isInstalled(unpacker), `${unpacker} is not installed`);
    const { cwd, out } = await buildBundle();
    await expectRalcSuccess(cwd, [...BUNDLE, name], { TZ: 'Asia/Tokyo' });
    const target = createScratchDirectory();
    await executeProcess(unpacker, [flags, join(cwd, name)], { cwd: target, env: { LC_ALL: 'C.UTF-8' } });
    expect(readFileTree(target)).toEqual(readFileTree(out));
    expect((await executeProcess(join(target, 'deploy'), [])).stdout).toBe('HELLO\n');
    for (const path of [cwd, ROOT]) expect(JSON.stringify(readFileTree(target))).not.toContain(path);

    const otherDirectory = createScratchDirectory(FILES);
    fs.chmodSync(join(otherDirectory, 'ops/data/motd'), 0o600);
    const args = BUNDLE.map((argument) =>
      argument.startsWith('ops') ? join(otherDirectory, argument) : argument,
    );
    await executeProcess('sh', ['-c', 'umask 077; "$0" "$@"', RALC, ...args, name], {
      cwd: target,
      env: { TZ: 'America/Lima' },
    });
    expect(fs.readFileSync(join(target, name)).equals(fs.readFileSync(join(cwd, name)))).toBe(true);
  });
});

describe('the variables of an artifact', () => {
  const files = {
    'deploy.ral': `let options: [service: String] = from-args
      let settings: [APP_TOKEN: String, APP_PORT: Int = 80, HOME: String] = from-env
      if false { let _: [APP_HOOK: String] = from-env; echo unreachable }
      echo $options[service] $settings[APP_PORT]`,
  };

  test('are listed in the manifest and checked by preflight', async () => {
    const cwd = createScratchDirectory(files);
    await expectRalcSuccess(cwd, ['bundle', 'deploy.ral', '-o', 'out']);
    const run = (name: string, args: string[], env = {}) =>
      executeProcess(join(cwd, 'out', name), args, { env });
    expect(readManifest(join(cwd, 'out')).entries).toMatchObject([
      { variables: ['APP_TOKEN'], conditionalVariables: ['APP_HOOK'] },
    ]);
    expect(await run('preflight', [], { APP_TOKEN: '' })).toMatchObject({
      stdout: 'preflight: missing variable that a run may not need: APP_HOOK (read by deploy)\n',
      stderr: 'preflight: missing variable: APP_TOKEN (read by deploy)\n',
      status: 1,
    });
    expect((await run('preflight', [], { APP_TOKEN: 'abc' })).status).toBe(0);
    expect((await run('preflight', ['--skip-variables'])).status).toBe(0);
    expect((await run('deploy', ['web'], { APP_TOKEN: 'abc' })).stdout).toBe('web 80\n');
    expect((await run('deploy', ['-h'])).stdout).toMatch(/^Usage: deploy \[options\] <service>\n/);
  });

  test('may be absent from the manifest, as an older ralc wrote it', async () => {
    const cwd = createScratchDirectory({ ...files, 'old.ral': 'echo old' });
    const out = join(cwd, 'out');
    await expectRalcSuccess(cwd, ['bundle', 'old.ral', '-o', 'out']);
    const entries = [
      { name: 'old', source: 'old.ral', commands: [], optional: [], complete: true, unknownLoads: [] },
    ];
    fs.writeFileSync(join(out, 'manifest.json'), JSON.stringify({ ...readManifest(out), entries }));
    expect(await executeProcess(join(out, 'preflight'), [])).toMatchObject({ stderr: '', status: 0 });
    await expectRalcSuccess(cwd, ['bundle', 'deploy.ral', '-o', 'out']);
    expect(fs.readdirSync(out).filter((name) => ['old', 'deploy'].includes(name))).toEqual(['deploy']);
  });
});

describe('building over a directory', () => {
  test('removes only the files that ralc wrote and that are unmodified', async () => {
    const { cwd, out } = await buildBundle();
    fs.writeFileSync(join(out, 'notes.txt'), 'mine');
    fs.writeFileSync(join(out, 'data/motd'), 'edited');
    await expectRalcSuccess(cwd, ['bundle', 'ops/status.ral', '-o', 'out']);
    expect(Object.keys(readFileTree(out))).toEqual([
      'data/motd',
      'manifest.json',
      'notes.txt',
      'preflight',
      'ralc-addon.node',
      'ralc-runtime.cjs',
      'status',
    ]);
  });

  test('ignores manifest paths that point outside the directory', async () => {
    const { cwd, out } = await buildBundle();
    const manifest = readManifest(out);
    const motd = manifest.files.find(({ path }) => path === 'data/motd');
    manifest.files.push({ ...motd, path: '../ops/data/motd' }, { ...motd, path: 'link/motd' });
    fs.symlinkSync('../ops/data', join(out, 'link'));
    fs.writeFileSync(join(out, 'manifest.json'), JSON.stringify(manifest));
    await expectRalcSuccess(cwd, ['bundle', 'ops/status.ral', '-o', 'out']);
    expect(fs.existsSync(join(cwd, 'ops/data/motd'))).toBe(true);
    expect(fs.existsSync(join(out, 'data'))).toBe(false);
  });

  test('excludes the artifact from its own data files', async () => {
    const cwd = createScratchDirectory({ 'a.ral': 'echo hi\n' });
    const args = ['bundle', 'a.ral', '--include', '.', '-o', 'out'];
    await expectRalcSuccess(cwd, args);
    const first = readFileTree(cwd);
    await expectRalcSuccess(cwd, args);
    expect(readFileTree(cwd)).toEqual(first);
  });

  test('changes nothing when it fails', async () => {
    const { cwd, out } = await buildBundle();
    for (const name of ['bad.ral', 'extra.ral', 'status.ral', 'preflight.ral']) {
      fs.writeFileSync(join(cwd, name), name === 'bad.ral' ? 'cat [1]\n' : 'echo hi\n');
    }
    fs.writeFileSync(join(out, 'extra'), 'mine');
    const before = readFileTree(cwd);
    const failures = [
      [['bad.ral'], 'T0057'],
      [['extra.ral'], "cannot write 'out/extra': it already exists and was not written by ralc"],
      [['status.ral'], "both need the name 'status'"],
      [['preflight.ral'], "both need the name 'preflight'"],
      [['--include', 'absent'], "cannot include 'absent': no such file or directory"],
      [['--include', 'out'], 'it is the output'],
      [['--include', 'ops/data', '-o', 'ops/lib.ral'], 'it is not a directory'],
    ] as const;
    for (const [args, cause] of failures) {
      const outcome = await runRalc(['bundle', 'ops/status.ral', '-o', 'out', ...args], { cwd });
      expect(outcome).toMatchObject({ stderr: expect.stringContaining(cause), status: 1 });
    }
    expect(readFileTree(cwd)).toEqual(before);
  });
});

test("the manual's handler for AWS Lambda runs its script", async () => {
  const manual = fs.readFileSync(join(ROOT, 'docs/deploy-artifacts.md'), 'utf8');
  const cwd = createScratchDirectory({
    'report.ral': 'echo "report for $ARGS[0]"\n',
    'handler.mjs': /```js\n(.*?)```/s.exec(manual)[1],
  });
  await expectRalcSuccess(cwd, [
    'bundle',
    'report.ral',
    '--include',
    'handler.mjs',
    '--minify',
    '-o',
    'function',
  ]);
  const { handler } = await import(join(cwd, 'function/handler.mjs'));
  expect(await handler({ day: 'Monday' })).toBe('report for Monday\n');
});
