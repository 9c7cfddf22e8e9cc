import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, ROOT } from '../../support/processes.ts';

function runMain(body: string) {
  const source = `require(${JSON.stringify(join(ROOT, 'dist/cli-runtime.cjs'))}).runMain(${body})`;
  return executeProcess(process.execPath, ['-e', source]);
}

test('a program that is pending when the event loop empties fails', async () => {
  expect(await runMain('() => new Promise(() => {})')).toMatchObject({
    stderr: 'error[R0001]: internal error: the event loop ended before the script finished\n',
    status: 1,
  });
});

test('an exception outside the program is reported without a JavaScript stack', async () => {
  expect(await runMain('() => new Promise(() => setImmediate(() => null.field))')).toMatchObject({
    stderr: expect.stringMatching(/^error\[R0001\]: internal error: .*\n$/),
    status: 1,
  });
});
