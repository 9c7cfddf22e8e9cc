import { createBuiltinFailure } from '../../base/failure.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { pollEventLoop } from '../../core/task.ts';
import { getErrorCode, getErrorDescription } from '../../os/descriptors.ts';
import { createPipeSocket } from '../../os/pipe-socket.ts';
import { expectInt, expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { getMockBool, hasMock } from '../mocks.ts';
import { observeNetworkCall } from './observe.ts';
import { redactUrl, stripBrackets } from './url.ts';

const CONNECT_TIMEOUT_MS = 3000;
/** These errors say nothing about the port. */
const RESOURCE_ERROR_CODES = ['EMFILE', 'ENFILE', 'ENOBUFS', 'ENOMEM'];

export function isPortOpen(cx: Context, hostValue: Value, portValue: Value, at: Site): MaybePromise<Value> {
  const host = expectHost(hostValue, at);
  const port = expectInt(portValue, at);
  if (port < 1 || port > 65_535)
    throw createBuiltinFailure(at, `expected a port from 1 to 65535, got ${port}`);
  if (hasMock(cx, at)) return getMockBool(cx, [host, String(port)], at);
  return observeNetworkCall(cx, [host, String(port)], (cx) => probePort(cx, host, Number(port), at), at);
}

/** Rejects what can never resolve, such as a URL or `db:5432`, for which a loop would otherwise wait forever. */
function expectHost(value: Value, at: Site): string {
  const host = stripBrackets(expectString(value, at));
  if (/^[\p{L}\p{M}\p{N}._-]+$/u.test(host) || process.getBuiltinModule('node:net').isIP(host)) return host;
  throw createBuiltinFailure(
    at,
    `expected a host name or an IP address, got ${JSON.stringify(redactUrl(host))}`,
  );
}

async function probePort(cx: Context, host: string, port: number, at: Site): Promise<boolean> {
  cx.permissions?.checkNetwork(cx, `${host.includes(':') ? `[${host}]` : host}:${port}`, at);
  cx.task.throwIfCancelled(at);
  const socket = createPipeSocket({});
  const isOpen = new Promise<boolean>((resolve, reject) => {
    socket
      .on('connect', () => resolve(true))
      // The connection may have completed while the event loop was blocked.
      .setTimeout(CONNECT_TIMEOUT_MS, () => void pollEventLoop().then(() => resolve(false)))
      .on('error', (error) => {
        if (!RESOURCE_ERROR_CODES.includes(getErrorCode(error) ?? '')) return resolve(false);
        reject(createBuiltinFailure(at, `cannot open a socket: ${getErrorDescription(error)}`));
      })
      .connect(port, host);
  });
  try {
    return await cx.task.wait(isOpen, at);
  } finally {
    socket.destroy();
  }
}
