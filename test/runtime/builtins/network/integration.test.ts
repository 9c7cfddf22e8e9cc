import { expect, test, vi } from 'vitest';
import { redactUrl } from '../../../../runtime/builtins/network/url.ts';
import { importLibrary } from '../../entry/library.ts';
import { testProgram, waitUntil } from '../../process/harness.ts';
import { findClosedPort, runScript, startServer, WITHOUT_PROXIES } from './servers.ts';

const CALLS = `
  let get = { |url| http-get $url }
  let post = { |url| http-request [url: $url, json: [a: 1], headers: [X-Id: '7']] }
  let probe = { |port| is-port-open 127.0.0.1 $port }`;

test('is-port-open tells an open port from a closed one, and rejects what is no address', async () => {
  const { port } = await startServer();
  const { lines } = await runScript(`
    echo !{is-port-open 127.0.0.1 ${port}} !{is-port-open localhost ${port}}
    echo !{is-port-open 127.0.0.1 ${await findClosedPort()}}
    show-failure { is-port-open 'localhost:${port}' ${port} }
    show-failure { is-port-open '' ${port} }
    show-failure { is-port-open localhost 65536 }`);
  expect(lines).toEqual([
    'true true',
    'false',
    `1 is-port-open: expected a host name or an IP address, got "localhost:${port}"`,
    '1 is-port-open: expected a host name or an IP address, got ""',
    '1 is-port-open: expected a port from 1 to 65535, got 65536',
  ]);
});

test('a grant without net refuses each builtin, and audits its decision', async () => {
  const { url, port, server } = await startServer();
  const onConnection = vi.fn();
  server.on('connection', onConnection);
  const { lines } = await runScript(`${CALLS}
    grant [net: false] { grant [net: true] {
      show-failure { get '${url}' }; show-failure { post '${url}' }; show-failure { probe ${port} }
    } }
    let check = !{audit { grant [net: false, audit: true] { probe ${port} } }}[children][0]
    echo $check[resource] $check[decision] $check[address]`);
  expect(lines).toEqual([
    ...Array(3).fill(`1 the grant does not allow connecting to 127.0.0.1:${port}`),
    `net denied 127.0.0.1:${port}`,
  ]);
  expect(onConnection).not.toHaveBeenCalled();
});

test('traces and audits show each call, without its credentials', async () => {
  const { url, port } = await startServer({ '/': (response) => response.writeHead(401).end() });
  const source = `
    let url = '${url.replace('//', '//me:hunter2@')}/?token=hunter2&page=2'
    let _ = is-port-open 127.0.0.1 ${port}
    http-request [url: $url, body: hunter2, headers: [Authorization: hunter2]]
    http-get $url`;
  const shownUrl = `${url.replace('//', '//***@')}/?token=***&page=2`;
  const commands = [
    ['is-port-open', '127.0.0.1', `${port}`],
    ['http-request', 'POST', shownUrl],
    ['http-get', shownUrl],
  ];
  const traced = await runScript(source, { options: ['--trace'] });
  expect(
    traced.lines.filter((line) => line.startsWith('+')).map((line) => line.replace(/"| {2}at .*/g, '')),
  ).toEqual(commands.map((argv) => `+ ${argv.join(' ')}  (in ${traced.cwd})`));
  const audited = await runScript(source, { options: ['--audit'] });
  expect(JSON.parse(audited.stderr).children.map(({ argv }) => argv)).toEqual(commands);
  expect(traced.stderr + audited.stderr).not.toContain('hunter2');
});

test.each([
  ['https://token@a.test/@scope/name', 'https://***@a.test/@scope/name'],
  ['https://a.test/@scope/name?v=1', 'https://a.test/@scope/name?v=1'],
  [
    'https://a.test/?X-Amz-Signature=a&b=c#access_token=d',
    'https://a.test/?X-Amz-Signature=***&b=c#access_token=***',
  ],
  ['me:password@a.test', '***@a.test'],
])('%s is shown as %s', (url, expected) => expect(redactUrl(url)).toBe(expected));

testProgram(
  'requests leave standard error blocking, and a signal or the end of the script cancels them',
  `let [url, port] = $ARGS
   let worker = spawn { http-get "$url/stalled" }
   echo !{http-get $url} !{http-request [url: $url, body: x]}[body] !{is-port-open 127.0.0.1 !{int $port}}
   cancel $worker
   sh -c 'grep flags /proc/self/fdinfo/2'
   let _ = spawn { http-get "$url/stalled" }
   if !{exists file} { guard { http-get "$url/stalled?file" > file } { echo cleanup } }`,
  async ({ runShell, startShell, readFile }) => {
    const cleanups = [];
    const { url, port, requests } = await startServer(
      { '/stalled': (response) => response.write('part') },
      { registerCleanup: (cleanup) => cleanups.push(cleanup) },
    );
    try {
      const command = `unset ${Object.keys(WITHOUT_PROXIES).join(' ')}; exec prog ${url} ${port}`;
      expect(await runShell(command)).toMatchObject({ stdout: 'ok ok true\nflags:\t02\n', status: 0 });
      const { child, ended } = startShell(`echo old > file; ${command}`);
      await waitUntil(() => expect(requests.map(({ url }) => url)).toContain('/stalled?file'));
      child.kill('SIGTERM');
      expect(await ended).toMatchObject({ stdout: expect.stringMatching(/cleanup\n$/), signal: 'SIGTERM' });
      expect(readFile('file')).toBe('old\n');
    } finally {
      for (const cleanup of cleanups) cleanup();
    }
  },
  { skip: process.platform !== 'linux' },
);

test("a host's call closes its connections when it ends or is aborted", async () => {
  const { url, port, sockets, requests } = await startServer({ '/silent': () => {} });
  const { get, post, probe } = await importLibrary(CALLS);
  const env = WITHOUT_PROXIES;
  expect(await get.with({ env })(url)).toBe('ok');
  expect(await post.with({ env })(url)).toMatchObject({ status: 200, body: 'ok' });
  expect(await probe(port)).toBe(true);
  const controller = new AbortController();
  const pending = get.with({ env, signal: controller.signal })(`${url}/silent`);
  await waitUntil(() => expect(requests).toHaveLength(3));
  controller.abort();
  await expect(pending).rejects.toThrow(/abort/i);
  await vi.waitFor(() => expect(sockets.size).toBe(0), { timeout: 3000 });
});

test("a host's handlers replace the builtins, with their result types", async () => {
  const { get, post, probe } = await importLibrary(CALLS);
  const { url } = await startServer();
  const mockRequest = vi.fn(async () => ({ status: 201, headers: { Location: '/1' } }));
  const handlers = {
    'http-get': ([url]) => `got ${url}`,
    'http-request': mockRequest,
    'is-port-open': ([, port]) => port === '1',
  };
  const options = { handlers, grant: { net: false } };
  expect(await get.with(options)(url)).toBe(`got ${url}`);
  expect(await post.with(options)(url)).toEqual({ status: 201, headers: { location: '/1' }, body: '' });
  expect(mockRequest.mock.calls[0][0].slice(0, 3)).toEqual(['POST', `${url}/`, '{"a":1}']);
  expect(mockRequest.mock.calls[0][0]).toContain('x-id: 7');
  expect([await probe.with(options)(1), await probe.with(options)(2)]).toEqual([true, false]);
  await expect(probe.with({ ...options, handlers: { 'is-port-open': () => 'yes' } })(1)).rejects.toThrow(
    'is-port-open: expected its handler to return a Bool, got String',
  );
});

test("a script's handlers replace the builtins, and can call them", async () => {
  const { url, port } = await startServer();
  const { lines } = await runScript(`${CALLS}
    within [handlers: [
      http-get: { |args| echo mocked !{http-get $args[0]} },
      http-request: { |args| return [status: 201, headers: [:], body: $args[2]] },
      is-port-open: { |args| return false },
    ]] {
      get '${url}'
      let response = post '${url}'
      echo $[$response[status] + 1] $response[body]
      http-request [url: '${url}', body: saved, output: file]
      echo !{from-string < file}
      if !{probe ${port}} { echo open } else { echo closed }
    }
    echo !{get '${url}'} !{post '${url}'}[status] !{probe ${port}}`);
  expect(lines).toEqual(['mocked ok', '202 {"a":1}', 'saved', 'closed', 'ok 200 true']);
});
