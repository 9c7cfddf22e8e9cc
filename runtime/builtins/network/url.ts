import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';

/** A query parameter or fragment field whose name suggests a credential, with its value. */
const CREDENTIAL_PARAMETER =
  /([?&#;][^=&#;?]{0,64}(?:token|secret|pass|pwd|key|sig|auth|credential|code|jwt)[^=&#;?]{0,64}=)[^&#]*/gi;

/** Parses `text`, relative to `base` if given. Returns undefined unless it is an `http:` or `https:` URL. */
export function tryParseUrl(text: string, base?: URL): URL | undefined {
  // The URL parser would silently remove line breaks and tabs.
  if (/\p{Cc}/u.test(text)) return undefined;
  try {
    const url = new URL(text, base);
    return url.protocol === 'http:' || url.protocol === 'https:' ? url : undefined;
  } catch {
    return undefined;
  }
}

export function parseUrl(text: string, at: Site): URL {
  const url = tryParseUrl(text);
  if (url) return url;
  throw createBuiltinFailure(
    at,
    `expected an http:// or https:// URL, got ${JSON.stringify(redactUrl(text))}`,
  );
}

/** Returns `url` for display, with `***` for each credential. `url` may be malformed. */
export function redactUrl(url: string | URL): string {
  const parsed = typeof url === 'string' ? tryParseUrl(url) : url;
  // In a malformed URL, the password may contain a slash.
  const text = parsed
    ? parsed.href.replace(/^(\w+:\/\/)[^/]*@/, '$1***@')
    : String(url).replace(/^(\w+:\/\/)?.*@/s, '$1***@');
  return text.replace(CREDENTIAL_PARAMETER, '$1***');
}

/** Returns the host of `url` as sockets take it: an IPv6 address has no brackets. */
export function getHostName({ hostname }: URL): string {
  return stripBrackets(hostname);
}

export function stripBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}

export function getPort({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

/** Returns the header value for the user name and password in `url`, if it has either. */
export function getBasicCredentials({ username, password }: URL): string | undefined {
  if (username === '' && password === '') return undefined;
  // Unlike `decodeURIComponent`, this accepts a `%` that starts no escape.
  const text = process.getBuiltinModule('node:querystring').unescape(`${username}:${password}`);
  return `Basic ${Buffer.from(text).toString('base64')}`;
}
