import { expect, test } from 'vitest';
import { executeProcess, RALC, runRalc, createScratchDirectory } from '../../support/processes.ts';

test.for(['libc', 'portable'])('--trace shows what ran, where, and how it ended, on %s', async (backend) => {
  const cwd = createScratchDirectory({ 'a b/file': '' });
  const source = `let text = printf '%s' '' "two\\nlines" 2>&1
    attempt { within [dir: 'a b', env: [TOKEN: hunter2]] { sh -c 'exit 3' 2> /dev/null } }
    to-string $text`;
  const { stdout, stderr } = await runRalc(['run', '--trace', '-c', source], {
    cwd,
    env: { RALC_BACKEND: backend },
  });
  expect(stdout).toBe('two\nlines');
  expect(stderr.replace(/\d+\.\d ms/g, 'TIME').split('\n')).toEqual([
    `+ printf %s "" "two\\nlines"  (in ${cwd})  at <command line>:1:12`,
    '- printf %s "" "two\\nlines"  (status 0, TIME)  at <command line>:1:12',
    `+ sh -c "exit 3"  (in "${cwd}/a b")  at <command line>:2:60`,
    '- sh -c "exit 3"  (status 3, TIME)  at <command line>:2:60',
    '',
  ]);
});

/** Returns the commands of the lines that start with `+`. */
function listTracedCommands(stderr: string) {
  return [...stderr.matchAll(/^\+ (.*?) {2}\(in /gm)].map((match) => match[1]);
}

test('RALC_TRACE=1 traces an executable, a bundle and an import, without secrets', async () => {
  const cwd = createScratchDirectory({
    'main.ral': 'let helpers = use lib/helpers.ral\n$helpers[check] $ENV[API_TOKEN]\n',
    'lib/helpers.ral': '\nlet check = { |token| test -n $token }\n',
    'host.mjs': "import run from './main.mjs'; await run();",
  });
  for (const args of [
    ['build', '--minify', '--no-native', 'main.ral'],
    ['build', '--format', 'esm', '--standalone', '--no-native', 'main.ral'],
    ['bundle', '--no-native', '-o', 'artifact', 'main.ral'],
  ]) {
    expect(await runRalc(args, { cwd })).toMatchObject({ status: 0 });
  }
  const env = { RALC_TRACE: '1', API_TOKEN: 'tok-12345678' };
  for (const args of [[RALC, 'run', 'main.ral'], ['main'], ['artifact/main'], ['host.mjs']]) {
    const { stderr } = await executeProcess(process.execPath, args, { cwd, env });
    expect(stderr.replace(/\d+\.\d ms/, 'TIME').split('\n'), args[0]).toEqual([
      `+ test -n "***"  (in ${cwd})  at lib/helpers.ral:2:23`,
      '- test -n "***"  (status 0, TIME)  at lib/helpers.ral:2:23',
      '',
    ]);
  }
});

test('`within` turns tracing on or off for one block', async () => {
  const source = 'test a; within [env: [RALC_TRACE: 1]] { test b; within [env: [RALC_TRACE: 0]] { test c } }';
  expect(listTracedCommands((await runRalc(['run', '-c', source])).stderr)).toEqual(['test b']);
});

test('a child receives RALC_TRACE only from `env`', async () => {
  const source = "printenv RALC_TRACE ? echo unset; env 'RALC_TRACE=1' printenv RALC_TRACE";
  const { stdout } = await runRalc(['run', '-c', source], { env: { RALC_TRACE: '1' } });
  expect(stdout).toBe('unset\n1\n');
});

test('an invalid RALC_TRACE is a failure that runs no fallback', async () => {
  const outcome = await runRalc(['run', '-c', 'test a ? echo fallback'], { env: { RALC_TRACE: 'yes' } });
  expect(outcome).toMatchObject({ status: 1, stdout: '' });
  expect(outcome.stderr).toContain("RALC_TRACE must be 1, 0 or empty, not 'yes'");
});
