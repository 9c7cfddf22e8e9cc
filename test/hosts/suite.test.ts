/** The same cases on every JavaScript runtime, for imported modules and for executables. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createScratchDirectory, executeProcess, ROOT } from '../support/processes.ts';
import {
  compiler,
  getFixturePath,
  HOST_ENVIRONMENT,
  LINUX_HOSTS,
  MACOS_HOSTS,
  requireRuntime,
  runOnHost,
} from './hosts.ts';

const IMPORT_CASES = {
  capture: { result: 'hi' },
  pipeline: { result: 'A\nB' },
  failure: { result: { name: 'RalError', status: 3, stderr: 'reason' } },
  cancellation: { result: { name: 'RalError', isRunning: false } },
  timeout: { result: 124 },
  mock: { result: 'MOCK PROD' },
  output: { result: 1, stdout: 'out\n', stderr: 'err\n' },
  lines: { result: '50000' },
  largeInput: { result: true },
  hostInput: { result: 'input\n' },
  concurrency: { result: '1'.repeat(20) },
};

/** A `^` starts the system's program, where ralc would answer the command itself. */
const EXECUTABLE_CASES = {
  capture: { source: `let x = sh -c 'sleep 0.05; printf hi'; echo $x`, stdout: 'hi\n' },
  pipeline: { source: `^printf 'b\\na\\n' | ^sort`, stdout: 'a\nb\n' },
  failure: {
    source: `let x = ^printf hi; sh -c 'exit 3'; echo unreachable`,
    stderr: expect.stringContaining('status 3'),
    status: 3,
  },
  cancellation: {
    source: `try { with-timeout 0.1 { let x = ^sleep 600; echo $x } } { |error| echo $error[status] }`,
    stdout: '124\n',
  },
  mock: {
    source: `within [handlers: [deploy: { |args| echo mock ...$args }]] { deploy prod | ^tr a-z A-Z }`,
    stdout: 'MOCK PROD\n',
  },
  'large-streams': {
    source: `let text = ^seq 1 100000
      let sum = !{ echo $text | ^cat | fold-lines { |sum line| $[$sum + !{int $line}] } 0 }
      echo $sum`,
    stdout: '5000050000\n',
  },
  sigpipe: { source: `sh -c 'while echo y; do sleep 0.05; done' | ^head -n 1`, stdout: 'y\n' },
  redirects: {
    source: `let file = temp-file
      ^printf 'b\\n' > $file; echo a >> $file; sh -c 'echo c >&2' >> $file 2>&1; ^sort < $file; rm $file`,
    stdout: 'a\nb\nc\n',
  },
  'standard-input': { source: `^true; let text = from-string; echo $text`, stdout: 'input\n\n' },
  par: {
    source: `echo ...!{par { |n| let x = ^expr $n + 1; return $x } [1, 2, 3, 4, 5, 6] 3}`,
    stdout: '2 3 4 5 6 7\n',
  },
  utilities: {
    source: `let directory = mktemp -d
      mkdir -p "$directory/a"; echo text > "$directory/a/f"; cp "$directory/a/f" "$directory/g"
      cat "$directory/g" | wc -c; rm -r $directory`,
    stdout: '5\n',
  },
  http: { source: `http-get $ARGS[0] | ^tr a-z A-Z`, stdout: 'BODY' },
};

const SIGNAL_SOURCE = `guard { sh -c 'echo ready; exec sleep 600' } { let x = ^printf cleanup; echo $x }`;

let directory: string;
let removeDirectory: () => void;
const server = createServer((_, response) => response.end('body'));

beforeAll(async () => {
  directory = createScratchDirectory({}, (cleanup) => (removeDirectory = cleanup));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (const name of ['library.ral', 'importer.mjs']) cpSync(getFixturePath(name), join(directory, name));
  writeFileSync(join(directory, 'package.json'), JSON.stringify({ dependencies: { ralc: '*' } }));
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(ROOT, join(directory, 'node_modules/ralc'));
  await compiler.build(join(directory, 'library.ral'), {
    format: 'esm',
    output: join(directory, 'library.mjs'),
  });
  for (const [name, { source }] of Object.entries({
    ...EXECUTABLE_CASES,
    signal: { source: SIGNAL_SOURCE },
  })) {
    writeFileSync(join(directory, `${name}.ral`), source);
    await compiler.build(join(directory, `${name}.ral`), { output: join(directory, name) });
  }
});

afterAll(() => {
  server.close();
  removeDirectory();
});

describe.concurrent.each([...LINUX_HOSTS, ...MACOS_HOSTS])('$name', (host) => {
  test.for(Object.entries(IMPORT_CASES))('imported: %s', async ([name, expected], context) => {
    requireRuntime(context, host);
    const { result, stdout = '', stderr = '' } = expected;
    expect(
      await runOnHost(host, [join(directory, 'importer.mjs'), name], { input: 'input\n' }),
    ).toMatchObject({
      stdout: `${stdout}${JSON.stringify(result)}\n`,
      stderr,
      status: 0,
    });
  });

  test.for(Object.entries(EXECUTABLE_CASES))('executable: %s', async ([name, expected], context) => {
    requireRuntime(context, host);
    const { stdout = '', stderr = '', status = 0 } = expected;
    const args = [join(directory, name), `http://127.0.0.1:${server.address().port}/`];
    expect(await runOnHost(host, args, { input: 'input\n' })).toMatchObject({ stdout, stderr, status });
  });

  test('executable: the status is kept when the standard streams are files', async (context) => {
    requireRuntime(context, host);
    const cwd = createScratchDirectory({}, context.onTestFinished);
    const script =
      'for name in capture failure; do "$@" "$0/$name" </dev/null >>log 2>/dev/null; echo $? >>log; done; cat log';
    const result = await executeProcess('sh', ['-c', script, directory, ...host.command], {
      cwd,
      env: HOST_ENVIRONMENT,
    });
    expect(result.stdout).toBe('hi\n0\n3\n');
  });

  test('executable: SIGTERM runs the cleanup, and ends the process', async (context) => {
    requireRuntime(context, host);
    const [program, ...hostArgs] = host.command;
    const env = { ...process.env, ...HOST_ENVIRONMENT };
    const child = spawn(program, [...hostArgs, join(directory, 'signal')], { env });
    let stdout = '';
    child.stdout.on('data', (text) => {
      stdout += text;
      if (stdout === 'ready\n') child.kill('SIGTERM');
    });
    expect(await once(child, 'close')).toEqual([null, 'SIGTERM']);
    expect(stdout).toBe('ready\ncleanup\n');
  });
});
