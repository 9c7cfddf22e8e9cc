import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { createScratchDirectory } from '../../support/processes.ts';
import { createCollector, compileLibrary, importLibrary } from './library.ts';

test('importing runs no command, and exports the bindings that depend on none', async () => {
  const marker = join(createScratchDirectory(), 'ran');
  const lib = await importLibrary(`
    let max-retries = 3
    let default_zone = [name: east, weights: [1.5, 2.0]]
    let MAX_SIZE = $[$max-retries * 2]
    let _secret = 'hidden'
    let delete = { |name| "deleted $name" }
    let status-line = { echo ready }
    touch '${marker}'
    let machine = uname
    let describe = { "on $machine" }
  `);
  expect(existsSync(marker)).toBe(false);
  expect(Object.keys(lib).sort()).toEqual(
    ['MAX_SIZE', 'RalError', 'default', 'defaultZone', 'delete', 'maxRetries', 'statusLine'].sort(),
  );
  expect([lib.maxRetries, lib.MAX_SIZE, lib.defaultZone]).toEqual([
    3,
    6,
    { name: 'east', weights: [1.5, 2] },
  ]);
  expect(await lib.delete('x')).toBe('deleted x');
  expect(await lib.statusLine()).toBe('ready');
});

test('a failing constant rejects the import with its source location', async () => {
  await expect(importLibrary('let ok = 1\nlet broken = $[1 / 0]')).rejects.toMatchObject({
    name: 'RalError',
    message: 'division by zero',
    line: 2,
  });
});

test('the default export runs the script and returns its status, value and public bindings', async () => {
  const { default: run } = await importLibrary(`
    let [first-word, ...rest] = $ARGS
    let _private = 1
    let shouted = echo $first-word | tr a-z A-Z
    let repeat = { |mark| "$shouted$mark$shouted" }
    echo started
    return [count: !{length $rest}]
  `);
  const stdout = createCollector();
  const { status, value, bindings } = await run.with({ stdout })(['hey', 'a', 'b']);
  expect([status, value, stdout.text]).toEqual([0, { count: 2 }, 'started\n']);
  expect(bindings).toEqual({
    firstWord: 'hey',
    rest: ['a', 'b'],
    shouted: 'HEY',
    repeat: expect.any(Function),
  });
  expect(await bindings.repeat('-')).toBe('HEY-HEY');
  expect(inspect(bindings)).toContain("shouted: 'HEY'");
  await expect(run(['a', 1])).rejects.toThrow('args[1] must be a string');
  await expect(run('a')).rejects.toThrow('args must be an array');
});

test('exit and a final false are statuses of the script, and do not terminate the host', async () => {
  const lib = await importLibrary(`
    let leave = { exit 4 }
    if !{is-empty $ARGS} { exit 3 }
    return false
  `);
  expect(await lib.default()).toMatchObject({ status: 3, value: null });
  expect(await lib.default(['on'])).toMatchObject({ status: 1, value: false });
  await expect(lib.leave()).rejects.toMatchObject({ name: 'RalError', status: 4 });
});

test.each([
  ['let dry-run = 1\nlet dryRun = 2', 'T0120'],
  ['let dry-run = 1\nlet dry_run = uname', 'T0120'],
  ['let default = 1', 'T0121'],
  ['let then = { |x| $x }', 'T0121'],
  ['let RalError = 1', 'T0121'],
  ['let show = { cat [1] }', 'T0057'],
])('%j is rejected with %s', (source, code) => {
  const { output, diagnostics } = compileLibrary(source);
  expect(output).toBeUndefined();
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([{ code }]);
});

test('a name bound twice is exported once, with its last value', async () => {
  expect((await importLibrary('let limit = 1\nlet limit = 2')).limit).toBe(2);
});

test("a function among the script's bindings inherits the call's options, and accepts more", async () => {
  const lib = await importLibrary('let stage = pick-stage\nlet ship = { |image| push $stage $image }');
  const { bindings } = await lib.default.with({ handler: (args) => args.join(' ') || 'test' })();
  expect(await bindings.ship('web')).toBe('test web');
  expect(await bindings.ship.with({ handlers: { push: () => 'refused' } })('web')).toBe('refused');
});

test.each([-1, -256, 256])(
  'the out-of-range status %i is reported as 255, never as success',
  async (status) => {
    const library = await importLibrary(`
    let leave = { |status| exit $status }
    let give-up = { |status| fail [status: $status, message: stop] }
    exit !{int $ARGS[0]}
  `);
    expect(await library.default([String(status)])).toMatchObject({ status: 255 });
    await expect(library.leave(status)).rejects.toMatchObject({ status: 255 });
    await expect(library.giveUp(status)).rejects.toMatchObject({ status: 255 });
  },
);

test("a failed capture's output is a property of the error that logging does not show", async () => {
  const { readToken } = await importLibrary(
    "let read-token = { let token = sh -c 'printf %s%s SEC RET; exit 1'; return $token }",
  );
  const [stdout, stderr] = [createCollector(), createCollector()];
  const error = await readToken
    .with({ stdout, stderr })()
    .catch((error) => error);
  expect(error.stdout).toBe('SECRET');
  expect(inspect(error) + stdout.text + stderr.text).not.toContain('SECRET');
});

test.each(['printf %s $id', 'return "build/$id"', 'echo text > $id'])(
  'null is rejected by %j',
  async (body) => {
    const { useId } = await importLibrary(`let use-id = { |id| ${body} }`);
    await expect(useId.with({ cwd: createScratchDirectory() })(null)).rejects.toThrow(/Unit|null/);
  },
);

test("a handler's text() rejects input that is not UTF-8", async () => {
  const { send } = await importLibrary('let send = { upload }');
  const options = { stdin: new Uint8Array([0xe9]), handler: (_, command) => command.text() };
  await expect(send.with(options)()).rejects.toThrow('not valid UTF-8');
});
