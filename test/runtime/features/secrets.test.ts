import { describe, expect, test } from 'vitest';
import { listAppearances, maskText } from '../../../runtime/base/mask-text.ts';
import { createScratchDirectory, executeProcess, runRalc } from '../../support/processes.ts';

const SECRET = 'k3y"with\'marks/0123456789';
const env = { API_TOKEN: SECRET, SHORT_KEY: 'short', NO_COLOR: '1' };

describe('maskText', () => {
  test.each([
    ['a secret', ['hunter2'], 'a hunter2, hunter2', 'a ***, ***'],
    ['overlapping secrets', ['abcdefgh', 'efghijkl'], '<abcdefghijkl>', '<***>'],
    ['a secret inside another', ['cdef', 'abcdefgh'], '<abcdefgh>', '<***>'],
    ['JSON', [SECRET], JSON.stringify(SECRET), '"***"'],
    ['a URL', [SECRET], `?t=${encodeURIComponent(SECRET)}&`, '?t=***&'],
    ['shell quotes', ["it's-secret"], "'it'\\''s-secret'", "'***'"],
    ['a truncated secret', [SECRET], `'${SECRET.slice(0, 12)}…'`, "'***…'"],
    ['one line', ['{\r\n  first-line\r\n  second-line\r\n}\n'], '{ second-line }', '{ *** }'],
    ['only a prefix', ['hunter2'], 'hunters', 'hunters'],
    ['blank secrets', ['', ' \n'], 'a b', 'a b'],
  ])('%s', (_title, secrets, text, expected) => {
    expect(maskText(text, secrets.flatMap(listAppearances))).toBe(expected);
  });
});

test('a trace and a diagnostic contain no secret', async () => {
  const source = `mask-secret hunter2
    within [env: [DB_PASSWORD: "scoped-$ENV[SHORT_KEY]"]] { /bin/true $ENV[DB_PASSWORD] $ENV[SHORT_KEY] }
    let worker = spawn { echo $ENV[API_TOKEN] 1>&2; printf '%2030s' x 1>&2; let text = sh -c 'echo "$0"; exit 2' hunter2 }
    guard { let _ = await $worker } { fail "cleanup $ENV[API_TOKEN]" }`;
  const { stderr, status } = await runRalc(['run', '--trace', '-c', source], { env });
  expect(status).toBe(2);
  expect(stderr).toContain('+ /bin/true "***" short ');
  expect(stderr).toContain('the cleanup also failed: cleanup ***\n');
  expect(stderr).not.toMatch(/hunter2|scoped-short|456789/);
});

test('an audit report contains no secret, and the output is unchanged', async () => {
  const source = `let token = $ENV[API_TOKEN]
    echo $token > file
    let decoded = to-json [list: [$token]] | from-json
    !{ sh -c 'head -c 65526 /dev/zero | tr "\\0" x >&2; echo "$API_TOKEN" >&2' } 2> /dev/null
    let late = printf later-secret
    mask-secret $late
    echo !{audit { return $token }}[value]
    fail "refused $token"`;
  const cwd = createScratchDirectory({});
  const { stdout, stderr } = await runRalc(['run', '--audit', '-c', source], { env, cwd });
  expect(stdout).toBe(`${SECRET}\n`);
  expect(stderr).not.toMatch(/k3y|later-secret/);
  const { error, children } = JSON.parse(stderr);
  expect(error).toBe('refused ***');
  expect(children).toContainEqual(expect.objectContaining({ kind: 'write', new_bytes: '***\n' }));
  expect(children).toContainEqual(expect.objectContaining({ value: { list: ['***'] } }));
});

test('an imported module masks RalError, and its exec leaves the host running', async () => {
  const cwd = createScratchDirectory({
    'library.ral': `mask-secret at-load-time
      let deploy = { let text = !{ sh -c 'echo "$API_TOKEN"; exit 2' }; return $text }
      let refuse = { |text| fail "refused $text" }
      let serve = { guard { exec sh -c 'echo serving; exit 3' } { echo cleanup } }`,
    'host.mjs': `import { deploy, refuse, serve } from './library.mjs';
      const options = { env: { API_TOKEN: 'from-the-host' } };
      const show = ({ status, message, stdout, stack }) => console.log(status, message, stdout, stack.split('\\n')[0]);
      await deploy.with(options)().catch(show);
      await refuse.with(options)('from-the-host at-load-time').catch(show);
      await serve().catch(show);`,
  });
  await runRalc(['build', '--format', 'esm', '--standalone', 'library.ral'], { cwd });
  const { stdout, stderr } = await executeProcess(process.execPath, ['host.mjs'], { cwd });
  expect(stdout.split('\n'), stderr).toEqual([
    '2 sh: exited with status 2 *** RalError: sh: exited with status 2',
    '1 refused *** ***  RalError: refused *** ***',
    'cleanup',
    'serving',
    '3 exited with status 3 serving RalError: exited with status 3',
    '',
  ]);
});
