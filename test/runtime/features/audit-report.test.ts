import { expect, test } from 'vitest';
import { executeProcess, RALC, runRalc, createScratchDirectory } from '../../support/processes.ts';

const runAudited = (script, ...flags) => runRalc(['run', '--audit', ...flags, '-c', script]);

test.concurrent('the report is one line of JSON on stderr, and stdout is unchanged', async () => {
  const { stdout, stderr, status } = await runAudited("echo hello; printf 'a\\377'; return 5");
  expect({ stdout, status }).toEqual({ stdout: 'hello\na\ufffd', status: 0 });
  expect(stderr).toMatch(/^[^\n]+\n$/);
  expect(JSON.parse(stderr)).toMatchObject({
    status: 0,
    value: 5,
    error: '',
    children: [
      { kind: 'command', origin: 'builtin', argv: ['echo', 'hello'], stdout: 'hello\n', line: 1, col: 1 },
      { kind: 'command', origin: 'external', stdout: 'a\ufffd', stderr: '', value: null },
    ],
  });
});

test.concurrent('every kind of value has a JSON form, and integers stay exact', async () => {
  const { stderr } = await runAudited(
    'return [a: `none, b: `some 1.5, c: { |x| $x }, d: 9223372036854775807, e: 2.0]',
  );
  expect(JSON.parse(stderr).value).toMatchObject({
    a: { tag: 'none' },
    b: { tag: 'some', payload: 1.5 },
    c: { type: 'Lambda', text: '<|x| block>' },
  });
  expect(stderr).toContain('"d":9223372036854775807,"e":2.0');
});

test.concurrent('--pretty indents the same data', async () => {
  const { stderr } = await runAudited('echo hello; return [a: [], b: [1, 2]]', '--pretty');
  expect(stderr).toBe(`${JSON.stringify(JSON.parse(stderr), null, 2)}\n`);
});

test.concurrent.for([
  ['fail [status: 69, message: offline]', 69, 'offline'],
  ['fail [status: 300, message: large]', 255, 'large'],
  ['exit 3', 3, ''],
])('`%s` keeps its status and prints no diagnostic', async ([script, status, error]) => {
  const outcome = await runAudited(script);
  expect(outcome.status).toBe(status);
  expect(JSON.parse(outcome.stderr)).toMatchObject({ status, error, value: null });
});

test.concurrent("workers' commands are part of the run", async () => {
  const { stderr } = await runAudited('par { |n| test $n; return $n } [1, 2] 1');
  expect(JSON.parse(stderr).children.map(({ argv }) => argv.join(' '))).toEqual(['test 1', 'test 2']);
});

test.concurrent('a type error prints its diagnostic and no report', async () => {
  const { stderr, status } = await runAudited('cat [1]');
  expect(status).toBe(1);
  expect(stderr).toContain('T0057');
  expect(stderr).not.toContain('"children"');
});

test('a write to /dev/stdout does not copy the underlying log file into the report', async () => {
  const command = [process.execPath, RALC, 'run', '--audit', '-c', 'echo new > /dev/stdout'];
  const cwd = createScratchDirectory({ log: 'earlier output\n' });
  const { stderr } = await executeProcess('sh', ['-c', '"$@" >> log', 'sh', ...command], { cwd });
  expect(JSON.parse(stderr).children).toContainEqual(expect.objectContaining({ outcome: 'committed' }));
  expect(stderr).not.toContain('earlier output');
});
