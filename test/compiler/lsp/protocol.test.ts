import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { createScratchDirectory } from '../../support/processes.ts';
import { startServer } from './client.ts';

const MAIN = "let m = use 'm.ral'; git add $m[‸v]";

function startTestServer() {
  const client = startServer();
  onTestFinished(() => void client.server.kill());
  return client;
}

test('only `initialize` is served before it, once, and only `exit` after `shutdown`', async () => {
  const { connection, initialize, openDocument, exited } = startTestServer();
  const early = openDocument('let ‸x = 1', 'untitled:early');
  await expect(early.sendRequest('hover')).rejects.toMatchObject({ code: -32002 });
  await initialize();
  expect(await early.sendRequest('hover')).toBeNull();
  await expect(initialize()).rejects.toMatchObject({ code: -32600 });

  const document = openDocument('let ‸x = 1', 'untitled:late');
  expect((await document.sendRequest('hover')).contents.value).toContain('x: Int');
  expect(await connection.sendRequest('shutdown')).toBeNull();
  await expect(document.sendRequest('hover')).rejects.toMatchObject({ code: -32600 });
  await connection.sendNotification('exit');
  expect(await exited).toEqual([0, null]);
});

test.each([
  ['`exit` without `shutdown`', 1, ({ connection }) => connection.sendNotification('exit')],
  ['the end of the input', 1, ({ server }) => server.stdin.end()],
  [
    'the end of the input after `shutdown`',
    0,
    async ({ server, connection, initialize }) => {
      await initialize();
      await connection.sendRequest('shutdown');
      server.stdin.end();
    },
  ],
])('after %s, the exit status is %i', async (_title, status, endSession) => {
  const client = startTestServer();
  await endSession(client);
  expect(await client.exited).toEqual([status, null]);
});

test('a change to a module on disk updates diagnostics, hover and inlay hints', async () => {
  const directory = createScratchDirectory({ 'm.ral': 'let v = [a, b]' });
  const getUri = (name) => pathToFileURL(join(directory, name)).href;
  const { connection, initialize, openDocument } = startTestServer();
  const waitForRequest = (method) =>
    new Promise((resolve) => connection.onRequest(method, (params) => resolve(params)));
  const registration = waitForRequest('client/registerCapability');
  const refresh = waitForRequest('workspace/inlayHint/refresh');
  const workspace = {
    didChangeWatchedFiles: { dynamicRegistration: true },
    inlayHint: { refreshSupport: true },
  };
  await initialize({ capabilities: { workspace } });
  expect((await registration).registrations).toMatchObject([
    {
      method: 'workspace/didChangeWatchedFiles',
      registerOptions: { watchers: expect.arrayContaining([{ globPattern: '**/*.ral' }]) },
    },
  ]);

  const document = openDocument(MAIN, getUri('main.ral'));
  expect(await document.waitForDiagnostics()).toMatchObject([{ code: 'T0057' }]);
  writeFileSync(join(directory, 'm.ral'), 'let v = return a');
  connection.sendNotification('workspace/didChangeWatchedFiles', {
    changes: [{ uri: getUri('m.ral'), type: 2 }],
  });
  expect(await document.waitForDiagnostics()).toEqual([]);
  expect((await document.sendRequest('hover')).contents.value).toContain('v: String');
  await refresh;
});

test.each(['file:', 'file://localhost', 'file://'])('a URI may start with %s', async (prefix) => {
  const directory = createScratchDirectory({ 'm.ral': 'let v = [a, b]' });
  const { initialize, openDocument } = startTestServer();
  await initialize();
  const document = openDocument(MAIN, `${prefix}${directory}/main.ral`);
  expect(await document.waitForDiagnostics()).toMatchObject([{ code: 'T0057' }]);
  expect(await document.sendRequest('definition')).toMatchObject({ uri: `file://${directory}/m.ral` });
  const module = openDocument('\nlet v = 1', `${prefix}${directory}/m.ral`);
  expect(await document.sendRequest('definition')).toMatchObject({
    uri: module.uri,
    range: { start: { line: 1 } },
  });
});

test.each([
  [{}, true],
  [{ textDocument: { rename: { prepareSupport: true } } }, { prepareProvider: true }],
])('for the capabilities %j, renameProvider is %j', async (capabilities, expected) => {
  const result = await startTestServer().initialize({ capabilities });
  expect(result.capabilities.renameProvider).toEqual(expected);
});
