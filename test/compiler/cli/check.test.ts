import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runRalc, createScratchDirectory } from '../../support/processes.ts';

const FILES = {
  'good.ral': 'echo ran\n',
  'gate.ral': "let xs = [1]\nprintf '😀' $xs\n",
  'broken.ral': 'echo {\n',
};

test('a valid script produces no output, and is not run', async () => {
  const outcome = await runRalc(['check', 'good.ral'], { cwd: createScratchDirectory(FILES) });
  expect(outcome).toMatchObject({ stdout: '', stderr: '', status: 0 });
});

test('every file is reported, and the highest exit status is returned', async () => {
  const { stderr, status } = await runRalc(['check', 'absent.ral', 'broken.ral', 'gate.ral'], {
    cwd: createScratchDirectory(FILES),
  });
  for (const text of ["'absent.ral'", 'broken.ral:', 'gate.ral:2:12']) expect(stderr).toContain(text);
  expect(status).toBe(2);
});

test('a shared module is reported once', async () => {
  const cwd = createScratchDirectory({
    'a.ral': "use 'lib/m.ral'\n",
    'b.ral': "use 'lib/m.ral'\n",
    'lib/m.ral': 'cat [1]\n',
  });
  const { stderr } = await runRalc(['check', 'a.ral', 'b.ral'], { cwd });
  expect(stderr.match(/lib\/m\.ral:1:5/g)).toHaveLength(1);
});

test('--format json has every documented field', async () => {
  const cwd = createScratchDirectory(FILES);
  const { stdout, stderr, status } = await runRalc(['check', 'gate.ral', '--format', 'json'], { cwd });
  const location = { file: 'gate.ral', line: 2, column: 12, endLine: 2, endColumn: 15 };
  const [diagnostic, ...others] = JSON.parse(stdout);
  expect(diagnostic).toMatchObject({
    severity: 'error',
    code: 'T0057',
    ...location,
    fix: { file: 'gate.ral' },
  });
  expect(Object.keys(diagnostic).join(' ')).toBe(
    'severity code message file line column endLine endColumn label note hint related fix',
  );
  expect({ others, stderr, status }).toEqual({ others: [], stderr: '', status: 1 });
  expect((await runRalc(['check', '--format', 'json', '-'], { input: 'echo hi' })).stdout).toBe('[]\n');
});

test('--format github writes one escaped line for each diagnostic', async () => {
  const cwd = createScratchDirectory({ 'a,b:100%.ral': 'cat [1]\n' });
  const { stdout } = await runRalc(['check', '--format', 'github', 'a,b:100%.ral'], { cwd });
  expect(stdout).toMatch(
    /^::error file=a%2Cb%3A100%25\.ral,line=1,endLine=1,col=5,endColumn=8,title=T0057::.*%0Ahint: .*\n$/,
  );
});

test('--hidden-shapes warns about arguments that are otherwise checked only at run time', async () => {
  const input = 'let create = { |path| touch $path }\ncreate [1]\n';
  expect((await runRalc(['check', '-'], { input })).stderr).toBe('');
  const outcome = await runRalc(['check', '--hidden-shapes', '-'], { input });
  expect(outcome).toMatchObject({ stderr: expect.stringMatching(/^warning.*<stdin>:2:/s), status: 0 });
});

test('types writes the declarations of a script, and --check reports when they are stale', async () => {
  const cwd = createScratchDirectory({ 'lib.ral': 'let add-one = { |n| return $[$n + 1] }\n' });
  expect((await runRalc(['types', '--check', 'lib.ral'], { cwd })).status).toBe(1);
  expect(existsSync(join(cwd, 'lib.d.ral.ts'))).toBe(false);
  expect((await runRalc(['types', 'lib.ral'], { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, 'lib.d.ral.ts'), 'utf8')).toContain('addOne');
  expect((await runRalc(['types', '--check', 'lib.ral'], { cwd })).status).toBe(0);
  writeFileSync(join(cwd, 'lib.ral'), 'let other = 1\n');
  expect((await runRalc(['types', '--check', 'lib.ral'], { cwd })).stderr).toContain('out of date');
});

test.concurrent.for(['text', 'json', 'github'])(
  '--deny-warnings exits 1 on a warning with --format %s',
  async (format) => {
    const getStatus = async (input: string, ...options: string[]) =>
      (await runRalc(['check', '--format', format, ...options, '-'], { input })).status;
    expect(await getStatus('let version = 1.10')).toBe(0);
    expect(await getStatus('let version = 1.10', '--deny-warnings')).toBe(1);
    expect(await getStatus('let version = 1', '--deny-warnings')).toBe(0);
  },
);
