import { getEventListeners } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { createScratchDirectory } from '../../support/processes.ts';
import { createCollector, importLibrary } from './library.ts';

const SOURCE = `let fails = { |code|
  echo 'é'; sh -c "exit $code"
}
let show-context = { sh -c 'sleep 0.05; echo "$PWD $MODE \${HOME-unset}"' }
let enter-directory = { |directory| cd $directory; pwd }
let shout = { tr a-z A-Z }
let count-lines = { fold-lines { |count _| $[$count + 1] } 0 }
let write-both = { echo one; sh -c 'echo two; echo warning >&2'; echo three }
let print-lines = { |n| for !{range 0 $n} { |i| echo "line $i" } }
let split-character = { sh -c 'printf "\\303"; sleep 0.05; printf "\\251"'; return unit }
let stall = { guard { sh -c 'echo $$ > pid; exec sleep 60' } { touch cleaned } }
let spin = { |n| spin $[$n + 1] }
let wait-for = { |work| !$work }
let read-file = { |path| from-string < $path }
let deploy = { |zone|
  let current = kubectl get image
  try { to-json [zone: $zone] | kubectl apply -f - } { |error| kubectl rollback $current; fail $error }
  return $current
}
`;

test('a failure rejects with its status, command and source location', async () => {
  const { fails, RalError } = await importLibrary(SOURCE);
  const error = await fails
    .with({ stdout: createCollector() })(3)
    .catch((error) => error);
  expect(error).toBeInstanceOf(RalError);
  expect(error).toBeInstanceOf(Error);
  expect(new Error()).not.toBeInstanceOf(RalError);
  expect(error).toMatchObject({ status: 3, command: 'sh', file: 'lib.ral', line: 2, column: 13 });
  expect(error.stack).toBe('RalError: sh: exited with status 3\n    at fails (lib.ral:2:13)');
});

test('concurrent calls have their own directory and environment', async () => {
  const { showContext, enterDirectory } = await importLibrary(SOURCE);
  const [first, second, before] = [
    createScratchDirectory({ 'sub/file': '' }),
    createScratchDirectory(),
    process.cwd(),
  ];
  const common = showContext.with({ env: { MODE: 'common', HOME: '/home/x' } });
  expect(
    await Promise.all([
      common.with({ cwd: first, env: { MODE: 'one' } })(),
      common.with({ cwd: second, env: { HOME: undefined } })(),
      common(),
    ]),
  ).toEqual([`${first} one /home/x`, `${second} common unset`, `${before} common /home/x`]);
  expect(await enterDirectory.with({ cwd: first })('sub')).toBe(join(first, 'sub'));
  expect(process.cwd()).toBe(before);
  await expect(showContext.with({ cwd: join(first, 'gone') })()).rejects.toThrow(join(first, 'gone'));
});

test('standard input is text, bytes or a stream', async () => {
  const { shout, countLines } = await importLibrary(SOURCE);
  expect(await shout.with({ stdin: 'text' })()).toBe('TEXT');
  expect(await shout.with({ stdin: Buffer.from('bytes') })()).toBe('BYTES');
  expect(await shout.with({ stdin: Readable.from(['a ', Buffer.from('stream')]) })()).toBe('A STREAM');
  expect(await countLines.with({ stdin: 'line\n'.repeat(100_000) })()).toBe(100_000);
  const broken = new Readable({ read: () => void broken.destroy(new Error('disk gone')) });
  await expect(shout.with({ stdin: broken })()).rejects.toMatchObject({
    name: 'RalError',
    message: expect.stringContaining('disk gone'),
  });
});

test('an input stream that yields a non-data chunk or throws a non-Error fails the call', async () => {
  const { shout } = await importLibrary(SOURCE);
  await expect(shout.with({ stdin: Readable.from([1]) })()).rejects.toThrow(
    'a chunk of the option stdin must be a string or a Uint8Array, but is 1',
  );
  async function* generateTruncatedInput() {
    yield 'half';
    throw 'connection lost';
  }
  await expect(shout.with({ stdin: generateTruncatedInput() })()).rejects.toThrow('connection lost');
});

test('an input stream may reuse its buffer', async () => {
  const { shout } = await importLibrary(SOURCE);
  async function* generateWithReusedBuffer() {
    const buffer = Buffer.alloc(1);
    for (const letter of 'abc') yield buffer.fill(letter);
  }
  expect(await shout.with({ stdin: generateWithReusedBuffer() })()).toBe('ABC');
});

test('stdout and stderr receive all output, including that which becomes the result', async () => {
  const { writeBoth, splitCharacter } = await importLibrary(SOURCE);
  const [stdout, stderr, splitOutput] = [createCollector(), createCollector(), createCollector()];
  expect(await writeBoth.with({ stdout, stderr })()).toBe('three');
  expect([stdout.text, stderr.text]).toEqual(['one\ntwo\nthree\n', 'warning\n']);
  await splitCharacter.with({ stdout: splitOutput })();
  expect(splitOutput.text).toBe('é');
});

test('a slow stream applies backpressure, and has received all output when the call ends', async () => {
  const { printLines } = await importLibrary(SOURCE);
  let [lines, maxQueuedBytes] = [0, 0];
  const stdout = new Writable({
    highWaterMark: 1024,
    writev(chunks, done) {
      lines += chunks.length;
      maxQueuedBytes = Math.max(maxQueuedBytes, stdout.writableLength);
      setImmediate(done);
    },
  });
  await printLines.with({ stdout })(20_000);
  expect(lines).toBe(20_000);
  expect(maxQueuedBytes).toBeLessThan(4096);
  expect(stdout.writableEnded).toBe(false);
});

test('an error of the output stream fails the call', async () => {
  const { printLines } = await importLibrary(SOURCE);
  const stdout = new Writable({ write: (_chunk, _encoding, done) => done(new Error('full')) });
  stdout.on('error', () => {});
  await expect(printLines.with({ stdout })(1)).rejects.toThrow('cannot write to standard output: full');
});

test('aborting terminates the child, runs the cleanup and rejects with the reason', async () => {
  const { stall } = await importLibrary(SOURCE);
  const [cwd, controller] = [createScratchDirectory(), new AbortController()];
  const call = stall.with({ cwd, signal: controller.signal })();
  const pid = await vi.waitUntil(
    () => existsSync(join(cwd, 'pid')) && Number(readFileSync(join(cwd, 'pid'), 'utf8')),
    20_000,
  );
  controller.abort('enough');
  await expect(call).rejects.toMatchObject({ name: 'RalError', status: 130, cause: 'enough' });
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  expect(existsSync(join(cwd, 'cleaned'))).toBe(true);
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

test('a signal stops a pure loop and a callback that never settles, and may be aborted already', async () => {
  const { spin, waitFor } = await importLibrary(SOURCE);
  await expect(spin.with({ signal: AbortSignal.timeout(20) })(0)).rejects.toThrow('aborted');
  const waitForever = () => new Promise(() => {});
  await expect(waitFor.with({ signal: AbortSignal.timeout(20) })(waitForever)).rejects.toThrow('aborted');
  const work = vi.fn();
  await expect(waitFor.with({ signal: AbortSignal.abort() })(work)).rejects.toThrow('aborted');
  expect(work).not.toHaveBeenCalled();
});

test('a grant applies to the call, and a later one cannot widen it', async () => {
  const { readFile, shout } = await importLibrary(SOURCE);
  const cwd = createScratchDirectory({ 'open/a': 'a', 'closed/b': 'b' });
  const confined = readFile.with({ cwd, grant: { fs: { read: ['cwd:open'] } } });
  expect(await confined('open/a')).toBe('a');
  await expect(confined('closed/b')).rejects.toThrow('the grant does not allow');
  await expect(confined.with({ grant: { fs: { read: ['cwd:'] } } })('closed/b')).rejects.toThrow(
    'the grant does not allow',
  );
  expect(await readFile.with({ cwd })('closed/b')).toBe('b');
  await expect(shout.with({ stdin: '', grant: { exec: { git: 'allow' } } })()).rejects.toThrow(
    'the grant does not allow',
  );
});

test('handlers replace commands, independently for each call', async () => {
  const { deploy } = await importLibrary(SOURCE);
  const deployToMockCluster = (image, status) => {
    const calls = [];
    const kubectl = async (args, command) => {
      calls.push(args[0] === 'apply' ? await command.text() : args.join(' '));
      await sleep(5);
      return args[0] === 'get' ? `${image}\n` : { status: args[0] === 'apply' ? status : 0 };
    };
    return {
      calls,
      result: deploy
        .with({ handlers: { kubectl } })('east')
        .catch((error) => error),
    };
  };
  const [healthy, broken] = [deployToMockCluster('v1', 0), deployToMockCluster('v2', 9)];
  expect(await healthy.result).toBe('v1');
  expect(await broken.result).toMatchObject({ status: 9, message: 'kubectl: exited with status 9' });
  expect(healthy.calls).toEqual(['get image', '{"zone":"east"}']);
  expect(broken.calls).toEqual(['get image', '{"zone":"east"}', 'rollback v2']);
});

test('a handler for a builtin that would not call it is refused, and one for `^name` runs', async () => {
  const { clean, pick } = await importLibrary('let clean = { |s| trim $s }\nlet pick = { ^max 1 2 3 }');
  expect(() => clean.with({ handlers: { trim: () => 'x' } })).toThrow("'trim' cannot have a handler");
  expect(await pick.with({ handlers: { max: (args) => args.join('+') } })()).toBe('1+2+3');
});

test('a catch-all handles every command except echo, and its failure has the call site', async () => {
  const { fails } = await importLibrary(SOURCE);
  const [stdout, stderr] = [createCollector(), createCollector()];
  const handler = (args, { name, cwd, env }) => ({ stderr: `${name} ${args} ${cwd} ${env.MODE}`, status: 5 });
  const call = fails.with({ handler, stdout, stderr, cwd: '/', env: { MODE: 'test' } })(0);
  await expect(call).rejects.toMatchObject({ status: 5, command: 'sh', line: 2 });
  expect([stdout.text, stderr.text]).toEqual(['é\n', 'sh -c,exit 0 / test']);
});

test.each([
  [7, 'must be a string, a Uint8Array or nothing, but is 7'],
  [{ exitCode: 1 }, "has 'exitCode'"],
  [{ status: 256 }, 'status must be an integer from 0 to 255'],
])('a handler may not return %j', async (reply, message) => {
  const { shout } = await importLibrary(SOURCE);
  await expect(shout.with({ handlers: { tr: () => reply } })()).rejects.toThrow(message);
});

test.each([
  [undefined, 'must be an object of options'],
  [{ dir: '/' }, "there is no option 'dir'"],
  [{ cwd: 1 }, 'the option cwd must be a path'],
  [{ env: { A: 1 } }, 'the option env.A must be a string'],
  [{ env: { 'A=B': '' } }, "cannot name a variable 'A=B'"],
  [{ stdout: 'pipe' }, 'the option stdout must be a function, a writable stream or'],
  [{ handlers: { git: 'ok' } }, 'the option handlers.git must be a function'],
  [{ handlers: { echo: () => {} } }, 'echo cannot have a handler'],
  [{ handlers: { './run': () => {} } }, 'a path always runs its file'],
])('the options %j are rejected', async (options, message) => {
  const { shout } = await importLibrary(SOURCE);
  expect(() => shout.with(options)).toThrow(message);
});
