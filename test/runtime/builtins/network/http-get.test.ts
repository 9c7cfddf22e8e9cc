import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import net from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createScratchDirectory } from '../../../support/processes.ts';
import { findClosedPort, listenOnLoopback, runScript, startServer } from './servers.ts';

const sendEncoded =
  (coding: string, body: Uint8Array, headers = {}) =>
  (response) =>
    response.writeHead(200, { 'content-encoding': coding, ...headers }).end(body);

test('the body goes to a capture, a decoder, a program and a file', async () => {
  const archive = execFileSync('tar', ['cz', 'tool'], {
    cwd: createScratchDirectory({ tool: 'unpacked\n' }),
  });
  const { url, requests } = await startServer({
    '/release': (response) => response.end('{"version": "1.2.0"}'),
    '/tool.tgz': (response) => response.end(archive),
  });
  const { lines, readFile } = await runScript(`
    let text = http-get '${url}/a b?q=é#fragment'
    let release = http-get '${url}/release' | from-json
    echo $text $release[version]
    http-get '${url}/tool.tgz' | tar xz
    cat tool
    http-get '${url}/tool.tgz' > copy`);
  expect(lines).toEqual(['ok 1.2.0', 'unpacked']);
  expect(readFile('copy')).toEqual(archive);
  expect(requests[0]).toMatchObject({ url: '/a%20b?q=%C3%A9', headers: { 'accept-encoding': 'identity' } });
  expect(new Set(requests.map(({ clientPort }) => clientPort)).size).toBe(1);
});

test('a failed or incomplete download keeps the old file', async () => {
  const { url } = await startServer({
    '/missing': (response) => response.writeHead(404, 'Custom').end('error page'),
    '/no-location': (response) => response.writeHead(302).end('moved'),
    '/short': (response) =>
      response.writeHead(200, { 'content-length': 100 }).write('part', () => response.destroy()),
    '/chunked': (response) => response.write('part', () => response.destroy()),
    '/gzip': sendEncoded('gzip', gzipSync('0123456789').subarray(0, 15)),
    '/brotli': sendEncoded('br', Buffer.alloc(20, 0xff)),
    '/zstd': sendEncoded('zstd', Buffer.from('x')),
    '/upgrade': (response) => response.writeHead(101, { connection: 'upgrade', upgrade: 'other' }).end(),
  });
  const other = await listenOnLoopback(net.createServer((socket) => socket.end('SSH-2.0\r\n')));
  const messageByUrl = {
    [`${url}/missing`]: 'status 404 Not Found',
    [`${url}/no-location`]: 'status 302 Found',
    [`${url}/short`]: 'the connection closed before the response was complete',
    [`${url}/chunked`]: 'the connection closed before the response was complete',
    [`${url}/gzip`]: 'cannot decompress the response: unexpected end of file',
    [`${url}/brotli`]: 'cannot decompress the response: Decompression failed',
    [`${url}/zstd`]: 'cannot decompress the coding zstd',
    [`${url}/upgrade`]: 'the connection closed without a response',
    [`${other.url}/`]: 'the response is not valid HTTP',
    [`${url.replace('http', 'https')}/`]: 'the TLS handshake failed',
    [`http://127.0.0.1:${await findClosedPort()}/`]: 'connection refused',
  };
  const calls = Object.keys(messageByUrl).map((url) => `show-failure { http-get '${url}' > file }`);
  const { lines, readFile, cwd } = await runScript(calls.join('\n'), { files: { file: 'old' } });
  expect(lines).toEqual(Object.entries(messageByUrl).map(([url, text]) => `1 http-get: ${url}: ${text}`));
  expect(String(readFile('file'))).toBe('old');
  expect(readdirSync(cwd).sort()).toEqual(['file', 'main.ral']);
});

test('a failed download is the failure of its pipeline', async () => {
  const { url } = await startServer({ '/': (response) => response.writeHead(500).end() });
  const { lines } = await runScript(`show-failure { http-get '${url}' | from-json }`);
  expect(lines).toEqual([`1 http-get: ${url}/: status 500 Internal Server Error`]);
});

test('a compressed body is decoded, but a compressed file is kept', async () => {
  const gzipped = gzipSync('text\n');
  const { url } = await startServer({
    '/gzip': sendEncoded('gzip', gzipped),
    '/deflate': sendEncoded('deflate', deflateSync('text\n')),
    '/both': sendEncoded('gzip, BR', brotliCompressSync(gzipped)),
    '/charset': sendEncoded('UTF-8', Buffer.from('text\n')),
    '/a.tar.gz': sendEncoded('gzip', gzipped),
    '/typed': sendEncoded('gzip', gzipped, { 'content-type': 'application/x-gzip' }),
  });
  const { lines, readFile } = await runScript(`
    for [gzip, deflate, both, charset] { |name| http-get "${url}/$name" }
    for [a.tar.gz, typed] { |name| http-get "${url}/$name" > $name }`);
  expect(lines).toEqual(Array(4).fill('text'));
  expect([readFile('a.tar.gz'), readFile('typed')]).toEqual([gzipped, gzipped]);
});

test.runIf(process.platform === 'linux')(
  'a large body takes constant memory, even for a slow reader',
  async () => {
    const chunk = Buffer.alloc(1 << 20);
    const { url } = await startServer({
      '/': (response) => pipeline(Readable.from(Array(256).fill(chunk)), response, () => {}),
    });
    const { lines } = await runScript(`
    http-get '${url}' | sh -c 'sleep 1; wc -c'
    http-get '${url}' | head -c 1 > /dev/null
    sh -c 'grep VmHWM /proc/$PPID/status'`);
    expect(lines[0]).toBe(String(256 << 20));
    expect(Number(/\d+/.exec(lines[1])[0])).toBeLessThan(200_000);
  },
);

test('a request is repeated if the server closes a reused connection, and POST reuses none', async () => {
  const usedSockets = new WeakSet();
  const { url, requests } = await startServer({
    '/': (response, { socket }) =>
      usedSockets.has(socket) ? socket.destroy() : usedSockets.add(socket) && response.end('ok\n'),
  });
  const { lines } = await runScript(`
    http-get '${url}'
    echo !{http-request [url: '${url}', method: POST]}[status]
    http-get '${url}'`);
  expect(lines).toEqual(['ok', '200', 'ok']);
  expect(requests.map(({ method }) => method)).toEqual(['GET', 'POST', 'GET', 'GET']);
});

test('only an HTTP URL is accepted', async () => {
  const { url, port } = await startServer();
  const host = `127.0.0.1:${port}`;
  const urls = [host, `ftp://${host}`, '', `${url}/a\\nb`, `http://me:pass/word@${host}`];
  const { lines } = await runScript(urls.map((url) => `show-failure { http-get "${url}" }`).join('\n'));
  expect(lines).toEqual(
    urls
      .with(-1, `http://***@${host}`)
      .map((url) => `1 http-get: expected an http:// or https:// URL, got "${url}"`),
  );
});
