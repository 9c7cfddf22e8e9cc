import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createScratchDirectory, runRalc } from '../../../support/processes.ts';

/** Unsets the machine's proxy variables, so that no request leaves the loopback interface. */
export const WITHOUT_PROXIES = Object.fromEntries(
  ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => [name, undefined]),
);

/** Starts `server` on a loopback port until the test ends. */
export async function listenOnLoopback(server: net.Server, registerCleanup = onTestFinished) {
  const sockets = new Set<net.Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  registerCleanup(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  const scheme = server instanceof https.Server ? 'https' : 'http';
  return { server, sockets, port, url: `${scheme}://127.0.0.1:${port}` };
}

/** Returns a loopback port on which nothing listens. */
export async function findClosedPort() {
  const { server, port } = await listenOnLoopback(net.createServer());
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/**
 * Starts a server that answers each path of `routes` by its function, `/redirect?status=N&to=URL` with that
 * redirect, and any other path with `ok`. It appends each request to `requests`.
 */
export async function startServer(routes = {}, { tls = undefined, registerCleanup = onTestFinished } = {}) {
  const requests = [];
  const handleRequest = async (request, response) => {
    const { method, url, headers, socket } = request;
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString('latin1');
    requests.push({ method, url, headers, body, clientPort: socket.remotePort });
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    if (pathname in routes) return routes[pathname](response, request);
    if (pathname !== '/redirect') return response.end('ok');
    response.writeHead(Number(searchParams.get('status') ?? 302), { location: searchParams.get('to') }).end();
  };
  const server = tls ? https.createServer(tls, handleRequest) : http.createServer(handleRequest);
  return { requests, ...(await listenOnLoopback(server, registerCleanup)) };
}

/** Starts a proxy that answers plain requests itself, and tunnels each CONNECT to the loopback `targetPort`. */
export async function startProxy(targetPort: number, tls = undefined) {
  const proxy = await startServer({}, { tls });
  proxy.server.on('connect', ({ method, url, headers }, socket) => {
    proxy.requests.push({ method, url, headers });
    if (!headers['proxy-authorization']) return socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const target = net.connect(targetPort, '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => target.destroy());
    socket.pipe(target).pipe(socket);
  });
  return proxy;
}

/** Creates a self-signed certificate for 127.0.0.1. */
export function createCertificate() {
  const cwd = createScratchDirectory();
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1`;
  execFileSync('openssl', command.split(' '), { cwd, stdio: 'ignore' });
  const path = join(cwd, 'cert');
  return { path, tls: { key: readFileSync(join(cwd, 'key')), cert: readFileSync(path) } };
}

const PREAMBLE = `let show-failure = { |block| try { !$block; echo 'no failure' } { |e| echo $e[status] $e[message] } }`;

/** Runs `source`, in which `show-failure BLOCK` prints the status and message of the block's failure. */
export async function runScript(source: string, { env = {}, files = {}, options = [] } = {}) {
  const cwd = createScratchDirectory({ ...files, 'main.ral': `${PREAMBLE}\n${source}` });
  const result = await runRalc(['run', ...options, 'main.ral'], {
    cwd,
    env: { ...WITHOUT_PROXIES, NO_COLOR: '1', ...env },
  });
  return {
    ...result,
    cwd,
    lines: (result.stdout + result.stderr).split('\n').slice(0, -1),
    readFile: (name: string) => readFileSync(join(cwd, name)),
  };
}
