import { expect, test } from 'vitest';
import { executeProcess, RALC, runRalc } from '../../support/processes.ts';

const runAudited = (script: string) => runRalc(['run', '--audit', '-c', script]);

test('a report may be longer than the maximum length of a string', async () => {
  // JSON escapes each NUL as 6 characters.
  const command = [process.execPath, RALC, 'run', '--audit', '-c', 'head -c 90000000 /dev/zero'];
  const { stdout } = await executeProcess('sh', [
    '-c',
    '"$@" 2>&1 >/dev/null | tail -c 50',
    'sh',
    ...command,
  ]);
  expect(stdout).toMatch(/"error":"","status":0,"value":null\}\n$/);
});

test.concurrent('a character that spans two chunks of a report is not corrupted', async () => {
  const { stderr } = await runAudited("let text = yes 'é😀' | head -n 400000; return $text");
  expect(JSON.parse(stderr).value === 'é😀\n'.repeat(400_000).trimEnd()).toBe(true);
});

test.concurrent.for(['let _ = has $ENV CI', 'let variables = $ENV; echo !{length $variables}'])(
  '`%s` does not copy the environment into the report',
  async (script) => {
    const { stderr } = await runRalc(['run', '--audit', '-c', script], { env: { API_TOKEN: 'hunter2' } });
    expect(JSON.parse(stderr).children[0].argv[1]).toBe('$ENV');
    expect(stderr).not.toContain('hunter2');
  },
);

test.concurrent.for(['let code = -1; exit $code', 'fail [status: -256]'])(
  '`%s` reports status 255 and exits with it',
  async (script) => {
    const { stderr, status } = await runAudited(script);
    expect([status, JSON.parse(stderr).status]).toEqual([255, 255]);
  },
);

test.concurrent.for([
  ['SIGTERM', 143],
  ['SIGINT', 130],
] as const)('an audited run is killed by %s after its report', async ([signal, status]) => {
  const script = `sh -c 'kill -${signal.slice(3)} $PPID; exec sleep 30'`;
  const outcome = await runRalc(['run', '--audit', '-c', script], { detached: true });
  expect(outcome.signal).toBe(signal);
  expect(JSON.parse(outcome.stderr)).toMatchObject({ status, value: null });
});

test.concurrent.for([
  ['fail [status: 3, message: offline]', 3, 'offline'],
  ['exit 4', 4, 'exited with status 4'],
] as const)(
  'the report includes `%s` in a worker that is never awaited',
  async ([command, status, error]) => {
    const outcome = await runAudited(`
    let _ = spawn { ${command} }
    await !{spawn { sleep 0 }}`);
    expect(outcome.status).toBe(status);
    expect(JSON.parse(outcome.stderr)).toMatchObject({ status, error: expect.stringContaining(error) });
  },
);

test('output beyond the limits is forwarded and counted, and the command succeeds', async () => {
  const script = `
    let report = audit { sh -c 'head -c 524288123 /dev/zero; head -c 65540 /dev/zero >&2' } > /dev/null 2>&1
    let [command] = $report[children]
    echo $report[status] $command[stdout_omitted] $command[stderr_omitted]`;
  expect((await runRalc(['run', '-c', script])).stdout).toBe('0 123 4\n');
});

test.concurrent('a decoded value keeps its key order and its digits in the report', async () => {
  const document = '{"version":12345678901234567.89,"id":18446744073709551615,"huge":1e999}';
  const { stderr } = await runAudited(`from-json << '${document}'`);
  expect(stderr).toContain(`"value":${document}}\n`);
});
