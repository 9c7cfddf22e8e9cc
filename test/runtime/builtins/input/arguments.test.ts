import { describe, expect, test } from 'vitest';
import { memoize } from '../../../../runtime/base/memoize.ts';
import { createCollector, importLibrary } from '../../entry/library.ts';

const SCRIPT = `
## Deploys one service.
let options: [
  ## The service to deploy.
  service: String,
  offsets: [Float],
  ## How many at once. More are faster, until the registry limits the rate of requests.
  jobs: Int = 4,
  n: Int = 1,
  stage: 'staging' | 'production' = 'staging',
  tag: Option String = \`none,
  label: [String] = [web, eu],
  api-token: Int = 123,
  dry-run: Bool = false,
  color: Bool = true,
] = from-args
return $options
`;
const DEFAULTS = {
  service: 'web',
  offsets: [],
  jobs: 4,
  n: 1,
  stage: 'staging',
  tag: { tag: 'none' },
  label: ['web', 'eu'],
  'api-token': 123,
  'dry-run': false,
  color: true,
};

async function runWithArguments(run, commandLine: string) {
  const [stdout, stderr] = [createCollector(), createCollector()];
  const { status, value } = await run.with({ stdout, stderr })(commandLine.split(' ').filter(Boolean));
  return { status, value, stdout: stdout.text, stderr: stderr.text };
}

describe('from-args', () => {
  const importScript = memoize(() => importLibrary(SCRIPT));
  const runScript = async (commandLine: string) =>
    runWithArguments((await importScript()).default, commandLine);

  test.each([
    ['web', {}],
    ['--jobs 2 web --jobs=3 -n5', { jobs: 3, n: 5 }],
    ['web -1.5 --jobs -2 -1e-2 -n -3', { offsets: [-1.5, -0.01], jobs: -2, n: -3 }],
    ['web --dry-run --no-color', { 'dry-run': true, color: false }],
    ['web --dry-run --no-dry-run --color=false', { color: false }],
    ['web --label a --label=-b', { label: ['a', '-b'] }],
    ['web --tag= --stage production', { tag: { tag: 'just', payload: '' }, stage: 'production' }],
    ['--tag - -- --help', { service: '--help', tag: { tag: 'just', payload: '-' } }],
  ])('parses %s', async (commandLine, changes) => {
    expect((await runScript(commandLine)).value).toEqual({ ...DEFAULTS, ...changes });
  });

  test.each([
    ['', 'missing argument <service>'],
    ['web --job 2', 'unknown option --job (did you mean --jobs?)'],
    ['web --dry', 'unknown option --dry (did you mean --dry-run?)'],
    ['web -jobs=2', 'unknown option -jobs (did you mean --jobs?)'],
    ['web -x', 'unknown option -x'],
    ['web --no-jobs', 'unknown option --no-jobs'],
    ['--service web', 'unknown option --service (<service> is a positional argument)'],
    ['web --no-color=true', 'the option --no-color takes no value'],
    [
      '--dry-run false',
      'the option --dry-run takes no separate value (write --dry-run=false, or put -- before an argument "false")',
    ],
    ['web --jobs', 'the option --jobs needs a value: expected Int'],
    [
      'web --tag --dry-run',
      'the option --tag needs a value: expected String (if the value starts with a dash, write --tag=VALUE)',
    ],
    ['web --jobs 1.5', '--jobs: expected Int, got String "1.5"'],
    ['web 1,5', '[offsets...]: expected Float, got String "1,5" (write a decimal point, and no comma)'],
    ['web --api-token abc', '--api-token: expected Int, got String (hidden, as it may be a secret)'],
    [
      'web --stage stagin',
      `--stage: expected 'staging' | 'production', got String "stagin" (did you mean 'staging'?)`,
    ],
  ])('rejects %j', async (commandLine, message) => {
    const { status, stdout, stderr } = await runScript(commandLine);
    expect({ status, stdout, stderr: stderr.replaceAll(/\S+\.ral/g, 'NAME') }).toEqual({
      status: 2,
      stdout: '',
      stderr: `NAME: ${message}\nUsage: NAME [options] <service> [offsets...]\nRun it with --help for details.\n`,
    });
  });

  test.each(['--help', '--unknown -h', 'web --jobs --help'])(
    'prints the help for %s',
    async (commandLine) => {
      const { status, stdout, stderr } = await runScript(commandLine);
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      expect(stdout.replace(/\S+\.ral/, 'NAME')).toBe(`Usage: NAME [options] <service> [offsets...]

Deploys one service.

Arguments:
  <service>          The service to deploy. (String)
  [offsets...]       (Float)

Options:
  --jobs <Int>       How many at once. More are faster, until the registry
                     limits the rate of requests. (default: 4)
  -n <Int>           (default: 1)
  --stage <String>   (choices: staging, production; default: staging)
  --tag <String>
  --label <String>   (repeatable; default: web, eu)
  --api-token <Int>
  --dry-run
  --[no-]color       (default: true)
  -h, --help         Print this help.
`);
    },
  );
});

test('an Option without a default is an optional positional argument', async () => {
  const { default: run } = await importLibrary('let o: [from: Int, to: Option Int] = from-args\nreturn $o');
  expect((await runWithArguments(run, '1')).value).toEqual({ from: 1, to: { tag: 'none' } });
  expect((await runWithArguments(run, '1 2')).value).toEqual({ from: 1, to: { tag: 'just', payload: 2 } });
  expect((await runWithArguments(run, '1 2 3')).stderr).toMatch(
    /unexpected argument "3"\n.* <from> \[to\]\n/,
  );
});

test("from-env reads a host's env", async () => {
  const { getPort } = await importLibrary(
    'let get-port = { let s: [APP_PORT: Int] = from-env; $s[APP_PORT] }',
  );
  expect(await getPort.with({ env: { APP_PORT: '81' } })()).toBe(81);
  await expect(getPort()).rejects.toThrow('environment: APP_PORT: expected Int, but the variable is not set');
});
