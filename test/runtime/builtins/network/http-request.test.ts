import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createCertificate, runScript, startServer } from './servers.ts';
import { isInstalled } from '../../../support/processes.ts';

test('the fields determine the request', async () => {
  const { url, requests } = await startServer();
  const { lines } = await runScript(`
    let bytes = to-bytes [255, 0] | from-bytes
    http-request [url: '${url}']
    http-request [url: '${url}', json: [id: 9223372036854775807], headers: [X-Name: 'é', User-Agent: mine]]
    http-request [url: '${url}', method: delete, body: 'é', headers: []]
    http-request [url: '${url}', method: PUT, body: $bytes, headers: [:]]
    http-request [url: '${url.replace('//', '//me:p%40ss@')}', method: HEAD]`);
  expect(lines).toEqual([]);
  expect(requests).toMatchObject([
    { method: 'GET', body: '', headers: { 'user-agent': 'ralc', 'accept-encoding': 'gzip, br' } },
    {
      method: 'POST',
      body: '{"id":9223372036854775807}',
      headers: { 'content-type': 'application/json', 'x-name': '\xc3\xa9', 'user-agent': 'mine' },
    },
    { method: 'DELETE', body: '\xc3\xa9', headers: { 'content-length': '2' } },
    { method: 'PUT', body: '\xff\0' },
    { method: 'HEAD', headers: { authorization: `Basic ${btoa('me:p@ss')}` } },
  ]);
});

test('the response has its status, its headers in lower case, and its body as text', async () => {
  const send = (status: number, headers, body) => (response) => response.writeHead(status, headers).end(body);
  const { url } = await startServer({
    '/headers': send(404, { ETag: ['a', 'b'], 'Set-Cookie': ['a=1, 2', 'b=2'] }, 'missing'),
    '/gzip': send(200, { 'content-encoding': 'gzip' }, gzipSync('\ufeffé')),
    '/latin1': send(200, { 'content-type': 'text/plain; charset="ISO-8859-1"' }, Buffer.of(0xe9)),
    '/empty': send(204, { 'content-encoding': 'gzip' }, ''),
    '/binary-error': send(502, {}, Buffer.of(0xe9)),
    '/binary': send(200, {}, Buffer.of(0xe9)),
  });
  const { lines } = await runScript(`
    let [status: status, headers: headers, body: body] = http-request [url: '${url}/headers']
    to-json [$headers[etag], $headers[set-cookie], $body, "$status"]
    echo
    for [gzip, latin1, empty, binary-error] { |name| echo "<!{http-request [url: "${url}/$name"]}[body]>" }
    show-failure { http-request [url: '${url}/binary'] }`);
  expect(lines.filter(Boolean)).toEqual([
    String.raw`["a, b","a=1, 2\nb=2","missing","404"]`,
    ...['<é>', '<é>', '<>', '<\ufffd>'],
    `1 http-request: ${url}/binary: the body is not valid UTF-8; to save it to a file, add the field 'output'`,
  ]);
});

test('output receives only a complete, successful body, and obeys grants', async () => {
  const { url } = await startServer({
    '/binary': (response) => response.end(Buffer.of(0xff)),
    '/missing': (response) => response.writeHead(404).end('missing'),
    '/cut': (response) => response.write('part', () => response.destroy()),
  });
  const { lines, readFile } = await runScript(`
    echo !{http-request [url: '${url}/binary', output: file]}[status]
    echo !{http-request [url: '${url}/missing', output: file]}[body]
    echo !{succeeds { http-request [url: '${url}/cut', output: file] }}
    echo !{succeeds { grant [fs: [:]] { http-request [url: '${url}', output: file] } }}`);
  expect(lines).toEqual(['200', 'missing', 'false', 'false']);
  expect(readFile('file')).toEqual(Buffer.of(0xff));
});

test('an invalid field fails before any request is sent', async () => {
  const { url, requests } = await startServer();
  const messageByFields = {
    'header: [:]': ": unknown key 'header'",
    'headers: [X-A: "1\\r\\nX-B: 2"]':
      ' headers X-A: the value contains a line break or another control character',
    "headers: ['Authorization: Bearer secret': '']":
      " headers: the name that starts with 'Authorization' has an invalid character",
    "headers: [Accept: 'a', accept: 'b']": " headers: 'accept' occurs twice",
    "headers: [Content-Length: '1']": ' headers Content-Length: this header is computed from the body',
    'headers: [X-A: 1]': ' headers X-A: expected a String, got Int',
    "method: 'GET / HTTP/1.1'": ' method: expected a method such as GET or POST, got "GET / HTTP/1.1"',
    'body: [a: 1]': ' body: expected a String or Bytes, got Map',
    "body: 'a', json: 1": ": give 'body' or 'json', not both",
    'timeout: 0': ' timeout: expected more than 0 and at most 2147483 seconds, got 0',
    "timeout: '5'": ' timeout: expected a number of seconds, got String',
    "follow-redirects: 'no'": ' follow-redirects: expected a Bool, got String',
  };
  const { lines } = await runScript(
    Object.keys(messageByFields)
      .map((fields) => `show-failure { http-request [url: '${url}', ${fields}] }`)
      .join('\n'),
  );
  expect(lines).toEqual(Object.values(messageByFields).map((message) => `1 http-request${message}`));
  expect(requests).toEqual([]);
});

test('timeout limits each wait, and not the whole transfer', async () => {
  const { url } = await startServer({
    '/silent': () => {},
    '/stalled': (response) => response.write('part'),
    '/slow': async (response) => {
      for (let index = 0; index < 25; index++)
        await new Promise((end) => setTimeout(end, 100, response.write('.')));
      response.end();
    },
  });
  const { lines } = await runScript(`
    show-failure { http-request [url: '${url}/silent', timeout: 0.5] }
    show-failure { http-request [url: '${url}/stalled', timeout: 1] }
    echo !{length !{http-request [url: '${url}/slow', timeout: 2]}[body]}`);
  expect(lines).toEqual([
    `124 http-request: ${url}/silent: timed out after 0.5 s waiting for a response`,
    `124 http-request: ${url}/stalled: timed out after 1 s waiting for the rest of the response`,
    '25',
  ]);
});

test('a slow reader of the output is not a timeout', async () => {
  const { url } = await startServer({ '/': (response) => response.end(Buffer.alloc(1e7)) });
  const { lines } = await runScript(`
    mkfifo pipe
    let reader = spawn { sh -c 'exec < pipe; sleep 2.5; wc -c > count' }
    http-request [url: '${url}', output: pipe, timeout: 1]
    await $reader
    cat count`);
  expect(lines.map(Number)).toEqual([1e7]);
});

test('a redirect changes the method as RFC 9110 describes', async () => {
  const { url, requests } = await startServer();
  const cases = [301, 302, 303, 307, 308].flatMap((status) =>
    ['POST', 'PUT'].map((method) => [status, method]),
  );
  await runScript(
    cases
      .map(
        ([status, method]) =>
          `http-request [url: '${url}/redirect?status=${status}&to=end', method: ${method}, json: 1]`,
      )
      .join('\n'),
  );
  const [get, post, put] = ['GET  undefined', 'POST 1 application/json', 'PUT 1 application/json'];
  expect(
    requests
      .filter(({ url }) => url === '/end')
      .map(({ method, body, headers }) => `${method} ${body} ${headers['content-type']}`),
  ).toEqual([get, put, get, put, get, get, post, put, post, put]);
});

test('credentials follow a redirect only within the origin, and do not return with a later one', async () => {
  const [first, second] = [await startServer(), await startServer()];
  const redirect = (origin: string, to: string) => `${origin}/redirect?to=${encodeURIComponent(to)}`;
  const url = redirect(
    first.url.replace('//', '//me:pw@'),
    redirect(first.url, redirect(second.url, first.url)),
  );
  await runScript(`http-request [url: '${url}', headers: [Cookie: c, X-Api-Key: k, Accept: 'text/x']]`);
  const listCredentials = ({ headers }) =>
    [headers.authorization, headers.cookie, headers['x-api-key']].filter(Boolean);
  const credentials = [`Basic ${btoa('me:pw')}`, 'c', 'k'];
  expect(first.requests.map(listCredentials)).toEqual([credentials, credentials, []]);
  expect(second.requests.map(listCredentials)).toEqual([[]]);
  expect(second.requests[0].headers).toMatchObject({ accept: 'text/x', host: `127.0.0.1:${second.port}` });
});

test('redirects are limited to HTTP URLs and to 20, and can be turned off', async () => {
  const { url, requests } = await startServer({
    '/loop': (response) => response.writeHead(302, { location: '/loop' }).end(),
    '/file': (response) => response.writeHead(302, { location: 'file:///missing' }).end(),
    '/utf8': (response) => response.writeHead(302, { location: '/\xc3\xa9' }).end(),
  });
  const { lines } = await runScript(`
    show-failure { http-get '${url}/loop' }
    show-failure { http-get '${url}/file' }
    echo !{http-request [url: '${url}/loop', follow-redirects: false]}[headers][location]
    http-request [url: '${url}/utf8']`);
  expect(lines).toEqual([
    `1 http-get: ${url}/loop: more than 20 redirects`,
    `1 http-get: ${url}/file: refused the redirect to "file:///missing": not an HTTP URL`,
    '/loop',
  ]);
  expect(requests.at(-1).url).toBe('/%C3%A9');
});

test.runIf(isInstalled('openssl'))(
  'HTTPS verifies the certificate, and is never redirected to HTTP',
  async () => {
    const { tls, path } = createCertificate();
    const plain = await startServer();
    const { url } = await startServer(
      { '/down': (response) => response.writeHead(302, { location: plain.url }).end() },
      { tls },
    );
    const source = `show-failure { http-get '${url}/down' }`;
    expect((await runScript(source)).stdout).toContain(
      `1 http-get: ${url}/down: the certificate is not trusted`,
    );
    expect((await runScript(source, { env: { NODE_EXTRA_CA_CERTS: path } })).lines).toEqual([
      `1 http-get: ${url}/down: refused the redirect to ${plain.url}/: it is not encrypted`,
    ]);
    expect(plain.requests).toEqual([]);
  },
);
