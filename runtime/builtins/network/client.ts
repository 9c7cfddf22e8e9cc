import type { IncomingMessage } from 'node:http';
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { registerSensitiveValue } from '../../core/secrets.ts';
import { describeNetworkError } from './errors.ts';
import { Exchange } from './exchange.ts';
import { findProxy } from './proxy.ts';
import { createRedirectedRequest } from './redirects.ts';
import type { HttpRequest } from './request.ts';
import { decodeHeaderValue } from './response.ts';
import { getPort, redactUrl } from './url.ts';

const MAX_REDIRECT_COUNT = 20;

/**
 * Sends `initialRequest`, follows its redirects, and passes the last response and its request to `consume`.
 * An `Error`, from the network or from `consume`, becomes a failure that names the URL.
 */
export async function sendRequest<T>(
  cx: Context,
  initialRequest: HttpRequest,
  consume: (response: IncomingMessage, request: HttpRequest) => Promise<T>,
  at: Site,
): Promise<T> {
  for (let request = initialRequest, redirectCount = 0; ; redirectCount++) {
    const { url } = request;
    cx.permissions?.checkNetwork(cx, `${url.hostname}:${getPort(url)}`, at);
    const proxy = findProxy(cx, url, at);
    registerCredentials(cx, request, proxy);
    const exchange = new Exchange(cx, request, proxy);
    try {
      cx.task.throwIfCancelled(at);
      const response = await exchange.send();
      const location = decodeHeaderValue(response.headers.location ?? '');
      const nextRequest = createRedirectedRequest(request, response.statusCode!, location);
      if (!nextRequest) return await consume(response, request);
      if (redirectCount === MAX_REDIRECT_COUNT) throw new Error(`more than ${MAX_REDIRECT_COUNT} redirects`);
      request = nextRequest;
    } catch (thrown) {
      cx.task.throwIfCancelled(at);
      // Errors from Node's own modules belong to another realm if the host runs this module in a `vm` context.
      if (!process.getBuiltinModule('node:util').types.isNativeError(thrown)) throw thrown;
      const { message, ...details } = describeNetworkError(thrown);
      const route = [
        redactUrl(initialRequest.url),
        ...(url.origin === initialRequest.url.origin ? [] : [`redirected to ${url.origin}`]),
        ...(proxy ? [`through the proxy ${proxy.host}`] : []),
      ];
      throw createBuiltinFailure(at, `${route.join(', ')}: ${message}`, details);
    } finally {
      exchange.close();
    }
  }
}

/** Masks the credentials in other reports too, such as a source excerpt or a response that repeats them. */
function registerCredentials({ run }: Context, { url, headers }: HttpRequest, proxy: URL | undefined): void {
  const token = headers.get('authorization')?.replace(/^\S+ +/, '');
  for (const secret of [url.password, proxy?.password, token])
    if (secret) registerSensitiveValue(run, secret);
}
