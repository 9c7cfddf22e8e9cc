import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getVariable } from '../../core/environment.ts';
import { getHostName, getPort, stripBrackets, tryParseUrl } from './url.ts';

/** curl's port for a proxy that has neither a port nor the scheme `https`. */
const DEFAULT_PROXY_PORT = '1080';

/** Returns the proxy that the variables of `cx` select for `url`, if any. */
export function findProxy(cx: Context, url: URL, at: Site): URL | undefined {
  const setting = findSetting(cx, `${url.protocol.slice(0, -1)}_proxy`) ?? findSetting(cx, 'all_proxy');
  if (!setting) return undefined;
  const exclusions = findSetting(cx, 'no_proxy')?.value.match(/[^\s,]+/g) ?? [];
  if (exclusions.some((exclusion) => matchesExclusion(url, exclusion))) return undefined;
  const { name, value } = setting;
  const proxy = tryParseUrl(value.includes('://') ? value : `http://${value}`);
  // The value may contain a password, so the message omits it.
  if (!proxy) throw createBuiltinFailure(at, `${name} is not the URL of an http:// or https:// proxy`);
  if (proxy.protocol === 'http:' && proxy.port === '' && !/:80\/*$/.test(value))
    proxy.port = DEFAULT_PROXY_PORT;
  return proxy;
}

/** Returns the variable `lowerCaseName`, or else its upper-case form. An empty variable counts as unset. */
function findSetting(cx: Context, lowerCaseName: string): { name: string; value: string } | undefined {
  for (const name of [lowerCaseName, lowerCaseName.toUpperCase()]) {
    const value = getVariable(cx, name)?.trim();
    // In a CGI program, HTTP_PROXY comes from the client's `Proxy` header.
    if (value && !(name === 'HTTP_PROXY' && getVariable(cx, 'REQUEST_METHOD'))) return { name, value };
  }
  return undefined;
}

/** Whether `url` matches one entry of `no_proxy`: `*`, a domain, an address or a CIDR block, with an optional port. */
export function matchesExclusion(url: URL, exclusion: string): boolean {
  if (exclusion === '*') return true;
  const [, pattern = exclusion, port] = /^([^:]+|\[.*\]):(\d+)$/.exec(exclusion) ?? [];
  if (port !== undefined && Number(port) !== getPort(url)) return false;
  const host = getHostName(url);
  if (process.getBuiltinModule('node:net').isIP(host)) return isInSubnet(host, stripBrackets(pattern));
  const domain = pattern.toLowerCase().replace(/^\*?\.|\.$/g, '');
  return `.${host.replace(/\.$/, '')}`.endsWith(`.${domain}`);
}

function isInSubnet(address: string, subnet: string): boolean {
  const { BlockList, isIP } = process.getBuiltinModule('node:net');
  const [family, bitCount] = isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, network = '', prefixLength = bitCount] = /^([^/]+)(?:\/(\d+))?$/.exec(subnet) ?? [];
  if (isIP(network) !== isIP(address) || Number(prefixLength) > bitCount) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(prefixLength), family);
  return list.check(address, family);
}
