import { expect, test } from 'vitest';
import { matchesExclusion } from '../../../../runtime/builtins/network/proxy.ts';
import { isInstalled } from '../../../support/processes.ts';
import { createCertificate, runScript, startProxy, startServer } from './servers.ts';

const addCredentials = (url: string) => url.replace('//', '//me:p%40ss@');
const CREDENTIALS = `Basic ${btoa('me:p@ss')}`;

test("the script's variables select the proxy", async () => {
  const origin = await startServer();
  const [proxy, other] = [await startProxy(origin.port), await startProxy(origin.port)];
  const variablesByPath = {
    lower: `http_proxy: '${addCredentials(proxy.url)}', HTTP_PROXY: '${other.url}', all_proxy: '${other.url}'`,
    upper: `http_proxy: '', HTTP_PROXY: '127.0.0.1:${proxy.port}'`,
    all: `ALL_PROXY: '${proxy.url}', https_proxy: '${other.url}'`,
    cgi: `HTTP_PROXY: '${proxy.url}', REQUEST_METHOD: GET`,
    excluded: `http_proxy: '${proxy.url}', NO_PROXY: 'localhost, 127.0.0.0/8'`,
    unset: ':',
  };
  const calls = Object.entries(variablesByPath).map(
    ([path, variables]) => `within [env: [${variables}]] { http-get '${origin.url}/${path}' > /dev/null }`,
  );
  const { lines } = await runScript(`${calls.join('\n')}
    within [env: [http_proxy: 'socks5://me:password@127.0.0.1:${proxy.port}']] { show-failure { http-get '${origin.url}' } }`);
  expect(lines).toEqual(['1 http-get: http_proxy is not the URL of an http:// or https:// proxy']);
  expect(proxy.requests.map(({ url }) => url)).toEqual(
    ['lower', 'upper', 'all'].map((path) => `${origin.url}/${path}`),
  );
  expect(proxy.requests[0].headers).toMatchObject({
    'proxy-authorization': CREDENTIALS,
    host: `127.0.0.1:${origin.port}`,
  });
  expect(origin.requests.map(({ url }) => url)).toEqual(['/cgi', '/excluded', '/unset']);
  expect(other.requests).toEqual([]);
});

test.runIf(isInstalled('openssl'))(
  'HTTPS goes through a tunnel, which the credentials do not enter',
  async () => {
    const { tls, path } = createCertificate();
    const origin = await startServer({}, { tls });
    const [plainProxy, tlsProxy] = [await startProxy(origin.port), await startProxy(origin.port, tls)];
    const otherNameUrl = `https://localhost:${origin.port}/`;
    const { lines } = await runScript(
      `within [env: [https_proxy: '${addCredentials(plainProxy.url)}']] {
       echo !{http-get '${origin.url}/a'}
       for [1, 2, 3] { |_| show-failure { http-get '${otherNameUrl}' } }
     }
     within [env: [HTTPS_PROXY: '${addCredentials(tlsProxy.url)}']] { echo !{http-get '${origin.url}/b'} }
     within [env: [https_proxy: '${plainProxy.url}']] { show-failure { http-get '${origin.url}' } }`,
      { env: { NODE_EXTRA_CA_CERTS: path } },
    );
    const route = `through the proxy 127.0.0.1:${plainProxy.port}`;
    expect(lines).toEqual([
      'ok',
      ...Array(3).fill(
        expect.stringContaining(`1 http-get: ${otherNameUrl}, ${route}: Hostname/IP does not match`),
      ),
      'ok',
      `1 http-get: ${origin.url}/, ${route}: the proxy answered CONNECT with status 407 Proxy Authentication Required`,
    ]);
    expect(plainProxy.requests[0]).toMatchObject({
      method: 'CONNECT',
      url: `127.0.0.1:${origin.port}`,
      headers: { host: `127.0.0.1:${origin.port}`, 'proxy-authorization': CREDENTIALS },
    });
    expect(origin.requests.map(({ url, headers }) => [url, headers['proxy-authorization']])).toEqual([
      ['/a', undefined],
      ['/b', undefined],
    ]);
  },
);

test.each([
  ['a.test', '*', true],
  ['a.test:81', 'A.test', true],
  ['www.a.test.', 'a.test', true],
  ['a.test', '.a.test', true],
  ['www.a.test', '*.a.test.', true],
  ['nota.test', 'a.test', false],
  ['a.test', 'a.test:80', true],
  ['a.test:81', 'a.test:80', false],
  ['10.1.2.3', '10.1.2.3', true],
  ['10.1.2.3', '2.3', false],
  ['10.1.2.3', '10.0.0.0/8', true],
  ['11.1.2.3', '10.0.0.0/8', false],
  ['10.1.2.3', '10.0.0.0/33', false],
  ['[::1]', '::1', true],
  ['[::1]:81', '[::1]:81', true],
  ['[fd00::1]', 'fd00::/8', true],
  ['[::1]', '0.0.0.0/0', false],
])('the host %s against the no_proxy entry %s is %s', (host, exclusion, expected) => {
  expect(matchesExclusion(new URL(`http://${host}`), exclusion)).toBe(expected);
});
