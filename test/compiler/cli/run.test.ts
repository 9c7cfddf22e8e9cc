import { chmodSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  executeProcess,
  isInstalled,
  RALC,
  runRalc,
  ROOT,
  createScratchDirectory,
} from '../../support/processes.ts';

const SHOW_ARGS = 'echo !{intercalate "|" $ARGS}\n';
const OPTION_LIKE_ARGS = ['--env-file', 'nope', '--help', '--version', '--', '-e', '', 'x y'];
const COUNT_DOWN =
  'let depth = { |n| if $[$n == 0] { return 0 } else { return $[1 + !{depth $[$n - 1]}] } }\n';

describe('the script and its arguments', () => {
  test.each([
    ['a file', ['run', 'args.ral']],
    ['a file, without run', ['args.ral']],
    ['a file without an extension', ['args']],
    ['a file after an option', ['run', '--recursion-limit', '9', 'args.ral']],
    ['a file after an option, without run', ['--recursion-limit', '9', 'args.ral']],
    ['-c', ['run', '-c', SHOW_ARGS]],
    ['-c, without run', ['-c', SHOW_ARGS]],
    ['standard input', ['run', '-']],
  ])('everything after %s is an argument', async (_, commandArgs) => {
    const cwd = createScratchDirectory({ 'args.ral': SHOW_ARGS, args: SHOW_ARGS });
    const outcome = await executeProcess(RALC, [...commandArgs, ...OPTION_LIKE_ARGS], {
      cwd,
      input: SHOW_ARGS,
    });
    expect(outcome).toMatchObject({ stdout: `${OPTION_LIKE_ARGS.join('|')}\n`, stderr: '', status: 0 });
  });

  test('a script with a #! line is executable', async () => {
    const cwd = createScratchDirectory({ greet: '#!/usr/bin/env ralc.cjs\necho hello $ARGS[0]\n' });
    chmodSync(join(cwd, 'greet'), 0o755);
    const env = { PATH: `${dirname(RALC)}:${process.env.PATH}` };
    expect((await executeProcess('./greet', ['you'], { cwd, env })).stdout).toBe('hello you\n');
  });

  test('a script can be read from a pipe', async () => {
    const outcome = await executeProcess('sh', ['-c', 'echo "echo piped" | "$0" /dev/stdin', RALC]);
    expect(outcome).toMatchObject({ stdout: 'piped\n', status: 0 });
  });

  test('a script passed with -c has no $SCRIPT', async () => {
    expect(await runRalc(['-c', 'echo $SCRIPT'])).toMatchObject({ stdout: '', status: 2 });
  });
});

describe('an invalid request produces a one-line error', () => {
  const files = {
    'directory.ral/x': '',
    'latin1.ral': Buffer.from('echo a\necho caf\xe9\n', 'latin1'),
    'utf16.ral': Buffer.from('\ufeffecho a\n', 'utf16le'),
    'mixed.ral': Buffer.concat([Buffer.from('# \ufffd\n\n'), Buffer.of(0xff)]),
    'uses.ral': "use 'latin1.ral'\n",
  };
  const causes = {
    'absent.ral': "'absent.ral': no such file or directory",
    'two\nlines.ral': "'two\\nlines.ral': no such file or directory",
    'mixed.ral': "'mixed.ral': line 3 is not valid UTF-8; save the file as UTF-8",
    '/dev/zero': "'/dev/zero': it exceeds the 32 MiB limit for a source file",
    'directory.ral': "'directory.ral': it is a directory",
    'latin1.ral': "'latin1.ral': line 2 is not valid UTF-8; save the file as UTF-8",
    'utf16.ral': "'utf16.ral': line 1 is not valid UTF-8; save the file as UTF-8",
    'uses.ral': "'latin1.ral': line 2 is not valid UTF-8; save the file as UTF-8",
  };

  test.each(['run', 'check', 'build'])('from %s', async (command) => {
    const cwd = createScratchDirectory(files);
    for (const [file, cause] of Object.entries(causes)) {
      const outcome = await runRalc([command, file], { cwd });
      expect(outcome).toMatchObject({ stdout: '', stderr: `ralc: cannot read ${cause}\n`, status: 1 });
    }
  });

  test.each([
    [['run'], "missing required argument 'file'"],
    [['run', '--bogus', 'x.ral'], "unknown option '--bogus'"],
    [['run', '--pretty', 'x.ral'], '--pretty needs --audit'],
    [['run', '--recursion-limit', '0', 'x.ral'], "Expected an integer >= 1, got '0'"],
    [['check', '--format', 'xml', 'x.ral'], 'text, json, github'],
    [['build', 'x.ral', '--sea', '--format', 'esm'], '--sea produces an executable'],
    [['build', 'x.ral', '--format', 'esm', '-o', 'x.cjs'], 'must end in .mjs or .js'],
    [['build', 'x.ral', '-o', 'x.json'], 'Node would not run a file named *.json'],
    [['bundle', 'x.ral'], '--output'],
    [['bundle', 'x.ral', '-o', 'x.tar.xz'], 'must be a .tar.gz or a .zip'],
  ])('for %j', async (args, cause) => {
    const { stderr, status } = await runRalc(args, {
      cwd: createScratchDirectory({ 'x.ral': 'echo ran\n' }),
    });
    expect(stderr).toMatch(/^ralc: .*\n$/);
    expect(stderr).toContain(cause);
    expect(status).toBe(2);
  });
});

describe('help', () => {
  test('--help lists the commands, and an empty command line is a usage error', async () => {
    const { stdout, status } = await runRalc(['--help']);
    for (const command of ['run', 'check', 'build', 'bundle', 'types', 'explain', 'lsp']) {
      expect(stdout).toMatch(new RegExp(`^  ${command} `, 'm'));
    }
    expect(status).toBe(0);
    expect(await runRalc([])).toMatchObject({ stdout: '', stderr: stdout, status: 2 });
  });

  test('a misspelt command produces a suggestion, unless a script has that name', async () => {
    const cwd = createScratchDirectory({ built: 'echo hi\n' });
    expect(await runRalc(['buidl', 'x.ral'], { cwd })).toMatchObject({
      stderr: "ralc: 'buidl' is neither a command nor a file; did you mean `ralc build`?\n",
      status: 2,
    });
    expect((await runRalc(['built'], { cwd })).stdout).toBe('hi\n');
  });

  test("--version prints the package's version", async () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    expect(await runRalc(['--version'])).toMatchObject({ stdout: `${version}\n`, status: 0 });
  });

  test('explain accepts diagnostic codes and library names', async () => {
    expect((await runRalc(['explain', 'T0057'])).stdout).toContain('T0057');
    expect((await runRalc(['explain', 'fold-lines'])).stdout).toContain('fold-lines');
    expect(await runRalc(['explain', 'T9999'])).toMatchObject({ stdout: '', status: 1 });
  });
});

describe('compile errors', () => {
  test.each([
    ['syntax', 'echo ran\necho {', 2],
    ['type', 'echo ran\ncat [1]', 1],
    ['nesting', `echo ran\necho ${'['.repeat(10_000)}`, 2],
  ])('a %s error runs nothing', async (_, script, status) => {
    const outcome = await runRalc(['run', '-'], { input: script });
    expect(outcome).toMatchObject({ stdout: '', status });
    expect(outcome.stderr).toContain('<stdin>:2:');
    expect(outcome.stderr).not.toContain('\x1b');
  });

  test.skipIf(!isInstalled('script'))('are in colour on a terminal, unless NO_COLOR is set', async () => {
    const cwd = createScratchDirectory({ 'bad.ral': 'cat [1]\n' });
    const checkOnTerminal = (NO_COLOR: string) =>
      executeProcess('script', ['-qec', '"$RALC" check bad.ral', '/dev/null'], {
        cwd,
        env: { RALC, NO_COLOR },
      });
    expect((await checkOnTerminal('')).stdout).toContain('\x1b[1;31merror[T0057]');
    expect((await checkOnTerminal('1')).stdout).toMatch(/^error\[T0057]/);
  });
});

describe('options', () => {
  test('--recursion-limit lowers the limit', async () => {
    const { stderr, status } = await runRalc(['--recursion-limit', '10', '-c', `${COUNT_DOWN}depth 20`]);
    expect(stderr).toContain('recursion limit exceeded: more than 10 nested calls');
    expect(status).toBe(1);
  });

  test("--recursion-limit can exceed Node's default stack, with input, arguments and status intact", async () => {
    const script = `${COUNT_DOWN}echo !{depth 30000} $ARGS[0]; exit 7`;
    const outcome = await runRalc(['run', '--recursion-limit', '50000', '-', '--env-file'], {
      input: script,
    });
    expect(outcome).toMatchObject({ stdout: '30000 --env-file\n', stderr: '', status: 7 });
  });

  test('overflowing the process stack is a failure, not a crash', async () => {
    const args = [RALC, '--recursion-limit', '99999999', '-c', `${COUNT_DOWN}depth 9999999`];
    const { stderr, status } = await executeProcess('sh', ['-c', 'ulimit -s 2048; exec "$0" "$@"', ...args]);
    expect(stderr).toContain('too deep for the stack');
    expect(status).toBe(1);
  });

  test('--audit reports the run instead of a diagnostic', async () => {
    const { stdout, stderr, status } = await runRalc(['run', '--audit', '-c', "printf hi; sh -c 'exit 3'"]);
    expect({ stdout, status }).toEqual({ stdout: 'hi', status: 3 });
    expect(JSON.parse(stderr)).toMatchObject({
      status: 3,
      children: [{ argv: ['printf', 'hi'], stdout: 'hi' }, { status: 3 }],
    });
    expect((await runRalc(['run', '--audit', '--pretty', '-c', 'echo hi'])).stderr).toMatch(/^\{\n {2}"/);
  });

  test('--trace shows each external command, and none of its environment', async () => {
    const cwd = createScratchDirectory();
    const { stderr } = await runRalc(
      ['--trace', '-c', "within [env: [TOKEN: hunter2]] { printf '%s' 'a b' }"],
      {
        cwd,
      },
    );
    expect(stderr).toContain(`printf %s "a b"  (in ${cwd})`);
    expect(stderr).toContain('status 0');
    expect(stderr).not.toContain('hunter2');
  });

  test('--capabilities confines the script to what all the profiles allow', async () => {
    const cwd = createScratchDirectory({
      'wide.ral': "return [exec: [printf: 'allow', uname: 'allow']]\n",
      'narrow.ral': "return [exec: [printf: 'allow']]\n",
    });
    const outcome = await runRalc(
      ['run', '--capabilities', 'wide.ral,narrow.ral', '-c', 'printf ok; uname'],
      {
        cwd,
      },
    );
    expect(outcome).toMatchObject({ stdout: 'ok', status: 1 });
  });

  test.each(['absent.ral', 'ill-typed.ral', 'no-map.ral'])(
    'the profile %s stops the run',
    async (profile) => {
      const cwd = createScratchDirectory({ 'ill-typed.ral': 'cat [1]\n', 'no-map.ral': 'return 3\n' });
      const outcome = await runRalc(['run', '--capabilities', profile, '-c', 'echo ran'], { cwd });
      expect(outcome).toMatchObject({ stdout: '', stderr: expect.stringContaining(profile), status: 2 });
    },
  );
});

test('a script runs in a working directory that has been removed', async () => {
  const cwd = createScratchDirectory({ 'main.ral': 'echo hi\n' });
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$0" "$1"';
  expect(await executeProcess('sh', ['-c', script, RALC, join(cwd, 'main.ral')], { cwd })).toMatchObject({
    stdout: 'hi\n',
    stderr: '',
    status: 0,
  });
});
