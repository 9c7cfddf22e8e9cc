import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createScratchDirectory } from '../../support/processes.ts';
import { createCollector, importLibrary } from './library.ts';

const LIBRARY_SOURCE = `let shell = { |script| sh -c $script }
let write-mixed = { echo one; sh -c 'echo two; echo warning >&2'; printf 'three\\r\\n\\nfour' }
let count = { |n| echo counting; return $[$n + 1] }
let guarded = { |script| guard { sh -c $script } { seq 100000; touch cleaned } }
let count-forever = { |report n| echo "line $n"; if !{$report $n} { count-forever $report $[$n + 1] } }
let repeat-command = { |report n| seq 2000; if !{$report $n} { repeat-command $report $[$n + 1] } }
let spin = { |n| spin $[$n + 1] }
let wait-for = { |work| !$work }
let stop = { |status| echo stopping; exit $status }
let refuse = { sh -c 'printf warning >&2'; fail 'no capacity' }
let fall-back = { sh -c 'echo first; exit 1' ? echo second }
let create-printer = { return [print: { echo late; return unit }] }
let run-missing = { no-such-program 1 'two words' }
let rethrow = { |script| try { sh -c $script } { |error| sh -c 'echo cleanup >&2'; fail $error } }
let recover = { attempt { sh -c 'echo earlier >&2; exit 1' }; fail later }
let run-pipeline = { sh -c 'echo first >&2' | sh -c 'cat; echo second >&2; exit 4' }
let run-worker = { |script| let job = spawn { sh -c $script }; await $job }
let run-statement = { |script| sh -c $script; return 1 }
let log-in = { sh -c 'exit 1' ...!{words $ENV[API_TOKEN]} "--token=$ENV[API_TOKEN]" }
let run-limited = { with-timeout 0.02 { /bin/sleep 600 } }
let run-jobs = { |script| par { |_| sh -c $script } [1] 1 }
let replace = { |script| exec sh -c $script }
let stall-pipeline = { /bin/sleep 600 | /bin/cat }
let remove = { |path| rm $path }
`;
const SCRIPT_SOURCE = `echo started
if !{equal $ARGS [exit]} { exit 3 }
if !{equal $ARGS [fail]} { sh -c 'echo broken >&2; exit 4' }
if !{equal $ARGS [exec]} { exec sh -c 'exit 5' }
if !{equal $ARGS [stall]} { sleep 600 }
return !{length $ARGS}`;

let library, shell, guarded, script;
beforeEach(async () => {
  ({ shell, guarded } = library ??= await importLibrary(LIBRARY_SOURCE));
  script ??= (await importLibrary(SCRIPT_SOURCE)).default;
});

const STALL = 'echo $$; exec sleep 600';
const getRejection = (call: Promise<unknown>) => call.then(expect.unreachable, (error) => error);

async function collectLines(iterator: AsyncIterable<string>, lines: string[] = []) {
  for await (const line of iterator) lines.push(line);
  return lines;
}

afterEach(() => void vi.unstubAllEnvs());

describe.each(['libc', 'portable'])('.lines on the %s back end', (backend) => {
  const selectBackend = () => vi.stubEnv('RALC_BACKEND', process.platform === 'linux' ? backend : 'portable');

  test('a slow loop receives every line in order', async () => {
    selectBackend();
    let expectedNumber = 1;
    for await (const line of shell.lines('seq 60000')) {
      if (line !== String(expectedNumber++)) expect.unreachable(`unexpected line ${line}`);
      if (expectedNumber % 15_000 === 0) await sleep(80);
    }
    expect(expectedNumber).toBe(60_001);
  });

  test('leaving the loop ends the command and runs the cleanup', async () => {
    selectBackend();
    const cwd = createScratchDirectory();
    let pid = 0;
    for await (const line of guarded.with({ cwd }).lines('echo $$; exec yes')) {
      pid = Number(line);
      break;
    }
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    expect(existsSync(join(cwd, 'cleaned'))).toBe(true);
  });
});

describe('.lines', () => {
  test('yields the output of every statement, which the stdout option also receives', async () => {
    const [stdout, stderr] = [createCollector(), createCollector()];
    const lines = await collectLines(library.writeMixed.with({ stdout, stderr }).lines());
    expect(lines).toEqual(['one', 'two', 'three', '', 'four']);
    expect([stdout.text, stderr.text]).toEqual(['one\ntwo\nthree\r\n\nfour', 'warning\n']);
    expect(await collectLines(library.count.lines(1))).toEqual(['counting']);
    expect(await collectLines(shell.lines(':'))).toEqual([]);
  });

  test('joins a character that is split between two writes', async () => {
    expect(await collectLines(shell.lines("printf '\\303'; sleep 0.05; printf '\\251\\n'"))).toEqual(['é']);
  });

  test('throws a failure after the lines that precede it', async () => {
    const lines = [];
    const error = await getRejection(collectLines(shell.lines('echo a; printf b; exit 5'), lines));
    expect(lines).toEqual(['a', 'b']);
    expect(error).toMatchObject({ name: 'RalError', status: 5, stdout: 'a\nb' });
    await expect(collectLines(library.stop.lines(2))).rejects.toMatchObject({ status: 2 });
    expect(await collectLines(library.stop.lines(0))).toEqual(['stopping']);
    await expect(collectLines(library.count.lines('1'))).rejects.toThrow(TypeError);
  });

  test('invalid UTF-8 cancels the call, after the valid lines', async () => {
    const lines = [];
    const iterator = shell.lines("printf '%s\\n\\377\\n' $$; exec sleep 600");
    await expect(collectLines(iterator, lines)).rejects.toThrow(/with \.lines: line 2 .* invalid UTF-8/);
    expect(() => process.kill(Number(lines[0]), 0)).toThrow('ESRCH');
  });

  test.each([
    ['countForever', 30_000],
    ['repeatCommand', 30],
  ])('%s pauses while the loop does not read', async (name, maxCount) => {
    let latestCount = 0;
    const iterator = library[name].lines((count) => (latestCount = count) < 2 * maxCount, 0);
    await iterator.next();
    await sleep(300);
    expect(latestCount).toBeLessThan(maxCount);
    await collectLines(iterator);
    expect(latestCount).toBe(2 * maxCount);
  });

  test('concurrent reads resolve in order, and return ends one that is pending', async () => {
    const iterator = shell.lines('echo a; echo b; exec sleep 600');
    const reads = [iterator.next(), iterator.next(), iterator.next()];
    await reads[1];
    await iterator.return();
    expect((await Promise.all([...reads, iterator.next()])).map(({ value }) => value)).toEqual([
      'a',
      'b',
      undefined,
      undefined,
    ]);
  });

  test('nothing runs before the first read', async () => {
    const work = vi.fn();
    const iterator = library.waitFor.lines(work);
    await setImmediate();
    await iterator.return();
    expect(await iterator.next()).toEqual({ value: undefined, done: true });
    expect(work).not.toHaveBeenCalled();
  });

  test.each(['seq 5', 'seq 5; exec sleep 600'])(
    'an abort discards the unread lines of `%s`',
    async (code) => {
      const controller = new AbortController();
      const iterator = shell.with({ signal: controller.signal }).lines(code);
      await iterator.next();
      await sleep(50);
      controller.abort('enough');
      await expect(iterator.next()).rejects.toMatchObject({ status: 130, cause: 'enough' });
    },
  );

  test('the default export yields the output of the script, and throws for its status', async () => {
    expect(await collectLines(script.lines())).toEqual(['started']);
    await expect(collectLines(script.lines(['exit']))).rejects.toMatchObject({ name: 'RalError', status: 3 });
  });
});

describe('.result', () => {
  test('has all the output, and the value of the plain call', async () => {
    expect(await library.writeMixed.result()).toStrictEqual({
      status: 0,
      stdout: 'one\ntwo\nthree\r\n\nfour',
      stderr: 'warning',
      value: 'three\r\n\nfour',
    });
    expect(await library.fallBack.result()).toMatchObject({ stdout: 'first\nsecond', value: 'second' });
    const stdout = createCollector();
    const result = await library.count.with({ bigint: true, stdout }).result(1);
    expect(result).toStrictEqual({ status: 0, stdout: 'counting', stderr: '', value: 2n });
    expect(stdout.text).toBe('counting\n');
  });

  test('resolves for a failure, whose message ends stderr unless it only gives the status', async () => {
    const result = await shell.result('echo out; echo err >&2; exit 3');
    expect(result).toStrictEqual({ status: 3, stdout: 'out', stderr: 'err' });
    expect(result.error).toBeInstanceOf(library.RalError);
    expect(await library.refuse.result()).toEqual({ status: 1, stdout: '', stderr: 'warning\nno capacity' });
    expect(await library.stop.result(2)).toEqual({ status: 2, stdout: 'stopping', stderr: '' });
    expect(await library.runMissing.result()).toEqual({
      status: 127,
      stdout: '',
      stderr: 'no-such-program: command not found',
    });
  });

  test('rejects for an invalid argument and for an abort', async () => {
    await expect(library.count.result('1')).rejects.toThrow(TypeError);
    await expect(shell.with({ signal: AbortSignal.abort() }).result(':')).rejects.toThrow('aborted');
  });

  test('a function in the value writes to the stdout option', async () => {
    const stdout = createCollector();
    const { value } = await library.createPrinter.with({ stdout }).result();
    await value.print();
    expect(stdout.text).toBe('late\n');
  });

  test('the default export has the status and the value of the script', async () => {
    expect(await script.result(['a', 'b'])).toEqual({ status: 0, stdout: 'started', stderr: '', value: 2 });
    expect(await script.result(['exit'])).toEqual({ status: 3, stdout: 'started', stderr: '' });
    expect(await script.result(['fail'])).toEqual({ status: 4, stdout: 'started', stderr: 'broken' });
    expect((await script.result(['exec'])).error).toMatchObject({ status: 5, argv: ['sh', '-c', 'exit 5'] });
    const { default: check } = await importLibrary('equal 1 2');
    expect(await check.result()).toEqual({ status: 1, stdout: '', stderr: '' });
  });
});

describe('timeout', () => {
  const TIMED_OUT = { name: 'RalError', status: 124, message: 'timed out after 20 ms' };

  test('ends a loop, a callback, a script and the wait for a stream', async () => {
    await expect(library.spin.with({ timeout: 20 })(0)).rejects.toMatchObject(TIMED_OUT);
    const waitForever = () => new Promise(() => {});
    await expect(library.waitFor.with({ timeout: 20 })(waitForever)).rejects.toMatchObject(TIMED_OUT);
    const quietScript = script.with({ timeout: 20, stdout: createCollector() });
    await expect(quietScript(['stall'])).rejects.toMatchObject(TIMED_OUT);
    await expect(collectLines(quietScript.lines(['stall']))).rejects.toMatchObject(TIMED_OUT);
    expect(await quietScript.result(['stall'])).toMatchObject({ status: 124, stderr: TIMED_OUT.message });
    const stdout = new Writable({ write: () => {} });
    await expect(library.count.with({ timeout: 20, stdout })(1)).rejects.toMatchObject(TIMED_OUT);
  });

  test('ends the command, names it and runs the cleanup', async () => {
    const cwd = createScratchDirectory();
    const error = await getRejection(guarded.with({ cwd, timeout: 20, stdout: createCollector() })(STALL));
    expect(error).toMatchObject({ ...TIMED_OUT, argv: ['sh', '-c', STALL] });
    expect(existsSync(join(cwd, 'cleaned'))).toBe(true);
  });

  test('a later value replaces it, and may exceed 32 bits', async () => {
    for (const timeout of [2 ** 31, Infinity])
      expect(await shell.with({ timeout: 1 }).with({ timeout })('sleep 0.05; echo done')).toBe('done');
  });

  test.each([0, -1, NaN, '5'])('%j is rejected', (timeout) => {
    expect(() => shell.with({ timeout })).toThrow('the option timeout must be a number of milliseconds > 0');
  });
});

test('the stdout option sees the output that becomes the result before the command ends', async () => {
  const cwd = createScratchDirectory();
  const stdout = () => writeFileSync(join(cwd, 'seen'), '');
  const code = 'echo waiting; until [ -e seen ]; do sleep 0.01; done; echo done';
  expect(await shell.with({ cwd, stdout })(code)).toBe('waiting\ndone');
});

describe('the failed command of a RalError', () => {
  const CODE = 'echo out; echo err >&2; exit 3';
  const quietOptions = { stdout: () => {}, stderr: () => {} };

  test.each(['shell', 'runStatement', 'rethrow', 'runWorker', 'runJobs', 'replace'])(
    'is reported by %s',
    async (name) => {
      const error = await getRejection(library[name].with(quietOptions)(CODE));
      expect([error.status, error.argv, error.stdout, error.stderr]).toEqual([
        3,
        ['sh', '-c', CODE],
        'out',
        'err',
      ]);
    },
  );

  test("has no other command's output", async () => {
    expect((await getRejection(library.runPipeline.with(quietOptions)())).stderr).toBe('second');
    const error = await getRejection(library.recover.with(quietOptions)());
    expect([error.message, error.argv, error.stderr]).toEqual(['later', undefined, '']);
  });

  test('is the one that a timeout ended', async () => {
    await expect(library.runLimited()).rejects.toMatchObject({ status: 124, argv: ['/bin/sleep', '600'] });
    await expect(library.stallPipeline.with({ timeout: 20 })()).rejects.toMatchObject({
      argv: ['/bin/sleep', '600'],
    });
  });

  test('may be missing, a utility or a mock', async () => {
    expect((await getRejection(library.runMissing())).argv).toEqual(['no-such-program', '1', 'two words']);
    const removal = await getRejection(
      library.remove.with({ ...quietOptions, cwd: createScratchDirectory() })('gone'),
    );
    expect([removal.argv, removal.stderr]).toEqual([['rm', 'gone'], expect.stringContaining('gone')]);
    const handlers = { sh: () => ({ status: 2, stdout: 'out\n', stderr: Buffer.from('err\n') }) };
    const error = await getRejection(shell.with({ ...quietOptions, handlers })('code'));
    expect([error.argv, error.stdout, error.stderr]).toEqual([['sh', '-c', 'code'], 'out', 'err']);
  });

  test('has the last whole lines of long output', async () => {
    const { stdout, stderr } = await getRejection(
      shell.with(quietOptions)('seq 100000; seq 99999 >&2; exit 1'),
    );
    const listNumbers = (first, last) =>
      Array.from({ length: last - first + 1 }, (_, index) => first + index);
    expect(stdout).toBe(listNumbers(97_271, 100_000).join('\n'));
    expect(stderr).toBe(listNumbers(97_270, 99_999).join('\n'));
  });

  test('has secrets masked, also where they span arguments or the start of the tail', async () => {
    const options = { ...quietOptions, env: { API_TOKEN: 'correct horse' } };
    const { argv } = await getRejection(library.logIn.with(options)());
    expect(argv).toEqual(['sh', '-c', 'exit 1', '***', '***', '--token=***']);
    const code = 'echo "a $API_TOKEN" >&2; yes "$API_TOKEN" | head -n 30000 | tr -d "\\n"; exit 1';
    const { stdout, stderr } = await getRejection(shell.with(options)(code));
    expect(stderr).toBe('a ***');
    expect(stdout).toMatch(/^\*+$/);
  });

  test('is logged without its arguments and stdout', async () => {
    const error = await getRejection(shell.with(quietOptions)('echo private; echo public >&2; exit 1'));
    expect(inspect(error)).toContain('public');
    expect(inspect(error)).not.toContain('private');
  });
});

describe('handlers', () => {
  const reply = () => 'mocked';

  test('a name that the module cannot run throws at once', async () => {
    const { deploy, default: run } = await importLibrary('let deploy = { kubectl apply; ./build; git push }');
    expect(() => deploy.with({ handlers: { kubctl: reply } })).toThrow(
      new TypeError(
        "'kubctl' cannot have a handler: the module runs no such command; did you mean 'kubectl'?",
      ),
    );
    expect(() => run.with({ handlers: { docker: reply } })).toThrow('it can run git, kubectl');
  });

  test('a module that computes a command allows any name', async () => {
    const { run } = await importLibrary('let run = { |name| run-command [$name] }');
    expect(await run.with({ handlers: { anything: reply } })('anything')).toBe('mocked');
  });

  test('a builtin that runs a command or calls its handler can be mocked', async () => {
    const { check, count, forward, measure } = await importLibrary(`let check = { is-port-open localhost 1 }
let count = { |path| line-count $path }
let forward = { run-command [git, status] }
let measure = { |text| ^trim !{trim $text} }`);
    expect(await check.with({ handlers: { 'is-port-open': () => true } })()).toBe(true);
    expect(await count.with({ handlers: { wc: () => '7\n' } })('/dev/null')).toBe(7);
    expect(await forward.with({ handlers: { git: reply } })()).toBe('mocked');
    expect(await forward.with({ handlers: { 'run-command': (args) => args.join('+') } })()).toBe(
      'git+status',
    );
    expect(await measure.with({ handlers: { trim: ([text]) => `<${text}>` } })(' a ')).toBe('<a>');
  });

  test.each([
    ['tool ...$args > out', '[[1]]', 'cannot pass List'],
    ['tool ...$args > out', '[null]', 'cannot pass Unit'],
    ['tool ...$args > out', '["a\\u0000"]', 'cannot pass a NUL byte'],
    ['run-command [tool, ...$args] > out', '[{}]', 'cannot pass Map'],
    ['exec tool ...$args > out', '[[1]]', 'cannot pass List'],
  ])('`%s` refuses %s for a mock, as for a program', async (command, stdin, message) => {
    const { run } = await importLibrary(`let run = { let args = from-json; ${command} }`);
    const [cwd, tool] = [createScratchDirectory({ out: 'original' }), vi.fn()];
    for (const mocks of [{ handlers: { tool } }, { handler: tool }])
      await expect(run.with({ cwd, stdin, ...mocks })()).rejects.toThrow(message);
    expect(tool).not.toHaveBeenCalled();
    expect(readFileSync(join(cwd, 'out'), 'utf8')).toBe('original');
  });
});
