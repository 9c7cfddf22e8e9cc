import type { HttpRequest } from './request.ts';
import { redactUrl, tryParseUrl } from './url.ts';

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
/** The only headers that follow a redirect to another origin, since any other may be a credential. */
const PUBLIC_HEADER = /^(accept(-encoding|-language)?|content-(type|encoding|language)|range|user-agent)$/;
/** The headers that describe a request's body. */
const CONTENT_HEADER = /^(content-|digest$|last-modified$)/;

/**
 * Returns the request that follows a response to `request` by RFC 9110, section 15.4, or undefined if the
 * response is not a redirect.
 */
export function createRedirectedRequest(
  request: HttpRequest,
  status: number,
  location: string,
): HttpRequest | undefined {
  if (!request.followsRedirects || !REDIRECT_STATUSES.includes(status) || !location) return undefined;
  const url = tryParseUrl(location, request.url);
  if (!url)
    throw new Error(`refused the redirect to ${JSON.stringify(redactUrl(location))}: not an HTTP URL`);
  if (request.url.protocol === 'https:' && url.protocol === 'http:')
    throw new Error(`refused the redirect to ${redactUrl(url)}: it is not encrypted`);
  const isSameOrigin = url.origin === request.url.origin;
  if (isSameOrigin && url.username === '' && url.password === '')
    Object.assign(url, { username: request.url.username, password: request.url.password });
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const headers = [...request.headers].filter(
    ([name]) => (isSameOrigin || PUBLIC_HEADER.test(name)) && !(becomesGet && CONTENT_HEADER.test(name)),
  );
  return {
    ...request,
    url,
    headers: new Map(headers),
    ...(becomesGet && { method: 'GET', body: undefined }),
  };
}
