import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { machine, type } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { findClosedPort, listenOnLoopback, startServer } from './runtime/builtins/network/servers.ts';
import { executeProcess, runRalc, RALC, ROOT, createScratchDirectory } from './support/processes.ts';

const EXAMPLES = join(ROOT, 'fixtures/examples');

/** Keeps the developer's own git settings and proxies out of the examples. */
const ISOLATED_ENV = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', no_proxy: '*' };

/** Builds the example `name`, and returns a runner for the executable in `cwd`, which reads `env` on each run. */
async function buildExample(name: string, cwd: string, env = {}) {
  const executable = join(createScratchDirectory(), name);
  const build = await runRalc(['build', join(EXAMPLES, `${name}.ral`), '-o', executable]);
  expect(build).toMatchObject({ status: 0, stderr: '' });
  return (...args: string[]) => executeProcess(executable, args, { cwd, env: { ...ISOLATED_ENV, ...env } });
}

/** Returns an environment whose `PATH` resolves each key of `scripts` to that shell script. */
function mockCommands(scripts: Record<string, string>) {
  const directory = createScratchDirectory();
  for (const [command, script] of Object.entries(scripts)) {
    writeFileSync(join(directory, command), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return { PATH: `${directory}:${process.env.PATH}` };
}

function readText(...segments: string[]) {
  return readFileSync(join(...segments), 'utf8');
}

function matchUsageError(message: string) {
  return { status: 2, stdout: '', stderr: expect.stringMatching(`${message}.*\nUsage: `) };
}

function matchFailure(status: number, message: string) {
  return { status, stderr: expect.stringContaining(`]: ${message}`) };
}

async function createRepository(cwd: string, subjects: string[]) {
  const runGit = async (...args: string[]) => {
    const result = await executeProcess('git', args, { cwd, env: ISOLATED_ENV });
    expect(result.status, result.stderr).toBe(0);
    return result.stdout;
  };
  await runGit('init', '-q', '-b', 'main');
  await runGit('config', 'user.name', 'test');
  await runGit('config', 'user.email', 'test@example.invalid');
  await runGit('add', '--all');
  for (const subject of subjects) await runGit('commit', '-q', '--allow-empty', '-m', subject);
  return runGit;
}

test('every example passes the check without a warning', async () => {
  const files = readdirSync(EXAMPLES).filter((name) => name.endsWith('.ral'));
  expect(await runRalc(['check', '--deny-warnings', ...files], { cwd: EXAMPLES })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('release-notes groups the commits of a range', async () => {
  const cwd = createScratchDirectory();
  await createRepository(cwd, ['Start', 'fix(cli): keep $1', 'feat: add export', 'Tidy up']);
  const notes = await buildExample('release-notes', cwd);
  expect((await notes('HEAD~3..')).stdout).toBe(
    '# Release notes\n\n## Features\n\n- add export\n\n## Fixes\n\n- keep $1\n\n## Other changes\n\n- Tidy up\n',
  );
});

test('order-report totals the paid orders', async () => {
  const report = await buildExample('order-report', EXAMPLES);
  expect((await report('orders.json')).stdout).toBe(
    'globex      1     999.00\nacme        2     160.55\n3 of 4 orders paid\n',
  );
  expect(await report()).toMatchObject(matchUsageError('<file>'));
});

test('deploy rolls an unhealthy release back', async () => {
  const cwd = createScratchDirectory({ 'good/health-check': 'exit 0', 'bad/health-check': 'exit 5' });
  const deploy = await buildExample('deploy', cwd);
  expect(await deploy('good', 'site', 'v1')).toMatchObject({ status: 0, stdout: 'v1 is live\n' });
  expect(await deploy('bad', 'site', 'v2')).toMatchObject({
    status: 5,
    stdout: 'rolled back to releases/v1\n',
  });
  expect(readlinkSync(join(cwd, 'site/current'))).toBe('releases/v1');
});

describe('entrypoint', () => {
  async function createContainer(port: number) {
    const cwd = createScratchDirectory({ password: 'correct horse\n' });
    const env = {
      ...mockCommands({
        migrate: '[ -e tried ] || { touch tried; exit 1; }; echo "migrate $* $PGPASSWORD $MIGRATION_TOKEN"',
        server: 'echo "server $* $PGPASSWORD ${MIGRATION_TOKEN-unset} $PPID"; exit 7',
      }),
      DATABASE_URL: `postgres://shop@127.0.0.1:${port}/orders`,
      DATABASE_PASSWORD_FILE: 'password',
      MIGRATION_TOKEN: 'admin',
      CONFIG_FILE: undefined,
      LOG_LEVEL: undefined,
      PORT: '3000',
      WAIT_SECONDS: '30',
    };
    return { cwd, env, start: await buildExample('entrypoint', cwd, env) };
  }

  test('migrates, and is replaced by the server', async () => {
    const { port } = await listenOnLoopback(createServer());
    const { cwd, start } = await createContainer(port);
    expect(await start('--workers', '2')).toMatchObject({
      status: 7,
      // The server's parent is this process, so it has the process id of the entry point.
      stdout: `migrate up correct horse admin\nserver --workers 2 correct horse unset ${process.pid}\n`,
      stderr: `waiting for 127.0.0.1:${port}\n`,
    });
    expect(JSON.parse(readText(cwd, 'config/runtime.json'))).toEqual({
      database: { host: '127.0.0.1', port, name: 'orders' },
      logLevel: 'info',
      port: 3000,
    });
  });

  test('starts no server if the port never opens or a variable is invalid', async () => {
    const port = await findClosedPort();
    const { env, start } = await createContainer(port);
    env.WAIT_SECONDS = '0.2';
    expect(await start()).toMatchObject({
      ...matchFailure(69, `127.0.0.1:${port} did not open within 0.2 s`),
      stdout: '',
    });
    expect(await start('printf', 'debug')).toMatchObject({ status: 0, stdout: 'debug', stderr: '' });
    env.DATABASE_URL = 'orders';
    expect(await start()).toMatchObject(matchFailure(78, 'DATABASE_URL must have the form'));
    env.PORT = 'http';
    expect(await start()).toMatchObject(matchFailure(1, 'environment: PORT: expected Int'));
  });
});

describe('release', () => {
  const PACKAGE = { name: 'widget', version: '1.9.3', files: [], scripts: { test: 'vitest' }, author: 'Zoë' };

  async function createProject() {
    const cwd = createScratchDirectory({
      'package.json': `${JSON.stringify(PACKAGE, null, 2)}\n`,
      'CHANGELOG.md': '## 1.9.3\n',
    });
    const origin = createScratchDirectory();
    const runGit = await createRepository(cwd, ['Start', 'Add export', 'Fix $HOME']);
    await runGit('tag', 'v1.9.3', 'HEAD~2');
    await runGit('init', '-q', '--bare', origin);
    await runGit('remote', 'add', 'origin', origin);
    const env = mockCommands({ npm: `echo "npm $*"; [ ! -e "${origin}/refuse-$1" ]` });
    return { cwd, origin, runGit, release: await buildExample('release', cwd, env) };
  }
  const PLAN = 'widget 1.9.3 -> 1.10.0\n- Add export\n- Fix $HOME\nnpm test\n';

  test('changes nothing in a dry run, and one line of package.json in a release', async () => {
    const { cwd, runGit, release } = await createProject();
    expect((await release('minor', '--dry-run')).stdout).toBe(`${PLAN}\
would run: git add package.json CHANGELOG.md
would run: git commit --quiet -m Release v1.10.0
would run: git tag --annotate v1.10.0 -m widget 1.10.0
would run: npm publish
would run: git push --quiet --atomic origin main v1.10.0
`);
    expect(await release('minor', '--yes')).toMatchObject({
      status: 0,
      stdout: `${PLAN}npm publish\nreleased widget 1.10.0\n`,
    });
    expect(await runGit('diff', '--numstat', 'HEAD~', 'package.json')).toBe('1\t1\tpackage.json\n');
    expect(JSON.parse(readText(cwd, 'package.json')).version).toBe('1.10.0');
    expect(readText(cwd, 'CHANGELOG.md').replace(/\d{4}-\d\d-\d\d/, 'DATE')).toBe(
      '## 1.10.0 (DATE)\n\n- Add export\n- Fix $HOME\n\n## 1.9.3\n',
    );
    expect(await runGit('ls-remote', '--tags', 'origin')).toContain('refs/tags/v1.10.0');
    expect(await release('patch', '--yes')).toMatchObject(
      matchFailure(1, 'nothing has changed since v1.10.0'),
    );
  });

  test('does not push if publishing fails, and rejects bad arguments and uncommitted changes', async () => {
    const { cwd, origin, runGit, release } = await createProject();
    writeFileSync(join(origin, 'refuse-publish'), '');
    expect(await release('major', '--yes')).toMatchObject(
      matchFailure(1, 'v2.0.0 is tagged here, but neither'),
    );
    expect(await runGit('ls-remote', 'origin')).toBe('');
    expect(await release('huge')).toMatchObject(matchUsageError('"huge"'));
    writeFileSync(join(cwd, 'draft.txt'), '');
    expect(await release('patch', '--yes')).toMatchObject(matchFailure(1, 'commit or stash'));
  });
});

describe('install', () => {
  const PLATFORM = `${type().toLowerCase()}-${machine() === 'x86_64' ? 'x64' : 'arm64'}`;
  const getArchiveName = (version: string) => `widget-${version}-${PLATFORM}.tar.gz`;

  /** Returns the routes of a release, whose first download is cut off. */
  async function createRelease(version: string, checksum?: string) {
    const cwd = createScratchDirectory({ 'widget/bin/widget': `#!/bin/sh\necho ${version}\n` });
    chmodSync(join(cwd, 'widget/bin/widget'), 0o755);
    await executeProcess('tar', ['-czf', 'archive', 'widget'], { cwd });
    const archive = readFileSync(join(cwd, 'archive'));
    checksum ??= createHash('sha256').update(archive).digest('hex');
    let downloadCount = 0;
    return {
      [`/v${version}/SHA256SUMS`]: (response) =>
        response.end(`${'f'.repeat(64)}  other.zip\n${checksum}  ${getArchiveName(version)}\n`),
      [`/v${version}/${getArchiveName(version)}`]: (response) =>
        ++downloadCount === 1 ? response.write('half', () => response.destroy()) : response.end(archive),
    };
  }

  test('installs the latest release, and keeps it if the next has a wrong checksum', async () => {
    const { url } = await startServer({
      '/latest.json': (response) => response.end('{"tag_name": "v1.2.0"}'),
      ...(await createRelease('1.2.0')),
      ...(await createRelease('1.3.0', '0'.repeat(64))),
    });
    const [home, temporaryDirectory] = [createScratchDirectory(), createScratchDirectory()];
    const env = { HOME: home, TMPDIR: temporaryDirectory, WIDGET_MIRROR: `${url}/` };
    const install = await buildExample('install', home, env);
    expect(await install()).toMatchObject({
      status: 0,
      stdout: 'widget 1.2.0 is installed\n',
      stderr: expect.stringContaining(`add ${home}/.local/bin to PATH`),
    });
    expect(await install('1.3.0')).toMatchObject(
      matchFailure(65, `${getArchiveName('1.3.0')} has the checksum`),
    );
    expect(await install('next')).toMatchObject(matchFailure(1, 'expected a version'));
    expect((await executeProcess(join(home, '.local/bin/widget'), [])).stdout).toBe('1.2.0\n');
    expect(readdirSync(join(home, '.local/lib'))).toEqual(['widget-1.2.0']);
    expect(readdirSync(temporaryDirectory)).toEqual([]);
  });
});

describe('backup', () => {
  const getDumpName = (time: Date) => `shop-${time.toISOString().replace(/[-:]|\.\d+/g, '')}.sql.gz`;
  const getDaysAgo = (dayCount: number) => new Date(Date.now() - dayCount * 86_400_000);
  const getDayOfOldMonth = (day: number) => new Date(getDaysAgo(100).setUTCDate(day));
  const EXPIRED = [getDaysAgo(400), getDayOfOldMonth(20)].map(getDumpName);
  const RETAINED = [
    ...[getDayOfOldMonth(10), getDaysAgo(3), getDaysAgo(2)].map(getDumpName),
    'shop-before-upgrade.sql.gz',
    'workshop-20200101T000000Z.sql.gz',
  ];

  async function createVault(dumpScript: string) {
    const cwd = createScratchDirectory(
      Object.fromEntries([...EXPIRED, ...RETAINED].map((name) => [name, 'old'])),
    );
    const env = { ...mockCommands({ pg_dump: dumpScript }), TZ: 'Asia/Tokyo' };
    return { cwd, backup: await buildExample('backup', cwd, env) };
  }

  test('keeps the recent dumps, the first of each month, and every other file', async () => {
    const { cwd, backup } = await createVault('echo "-- $*"');
    const { status, stdout } = await backup('shop', '.');
    const newest = /^created (.*)/.exec(stdout)[1];
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: `created ${newest}\nremoved ${EXPIRED[0]}\nremoved ${EXPIRED[1]}\n`,
    });
    expect(newest <= getDumpName(new Date()), 'the name is in UTC').toBe(true);
    expect(readdirSync(cwd).sort()).toEqual([...RETAINED, newest].sort());
    expect(gunzipSync(readFileSync(join(cwd, newest))).toString()).toBe('-- --no-password --dbname shop\n');
  });

  test('changes nothing if the dump fails or another backup holds the lock', async () => {
    const { cwd, backup } = await createVault('echo half; exit 2');
    expect(await backup('shop', '.')).toMatchObject(matchFailure(2, 'pg_dump: exited'));
    expect(await backup('shop', '.', '--days', '0')).toMatchObject(matchFailure(64, 'days must be'));
    expect(readdirSync(cwd).sort()).toEqual([...EXPIRED, ...RETAINED].sort());
    mkdirSync(join(cwd, 'shop.lock'));
    expect(await backup('shop', '.')).toMatchObject(matchFailure(75, 'another backup holds'));
    expect(existsSync(join(cwd, 'shop.lock'))).toBe(true);
  });
});

describe('set-image', () => {
  const formatValues = (webTag: string, apiTag: string) => `\
services:
  web:
    replicas: 2
    image:
      tag: ${webTag}
      repository: shop/web
  api:
    image:
      repository: shop/api
      tag: ${apiTag}
country: 'no'
`;

  async function createCheckout(values: string) {
    const cwd = createScratchDirectory({ 'values.yaml': values, outputs: 'earlier=1\n' });
    const env = { GITHUB_OUTPUT: join(cwd, 'outputs'), GITHUB_SHA: '1234567890abcdef' };
    return { cwd, setImage: await buildExample('set-image', cwd, env) };
  }

  test('changes only the tags, and delimits an output of several lines', async () => {
    const { cwd, setImage } = await createCheckout(formatValues('v1', 'EOF'));
    expect(await setImage('values.yaml')).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(await setImage('values.yaml', 'web', '--tag', '1234567')).toMatchObject({ status: 0 });
    expect(readText(cwd, 'values.yaml')).toBe(formatValues("'1234567'", "'1234567'"));
    expect(readText(cwd, 'outputs')).toBe(`\
earlier=1
changed=true
services=["api","web"]
summary<<EOF_
- shop/api: EOF -> 1234567
- shop/web: v1 -> 1234567
EOF_
changed=false
services=[]
summary=
`);
  });

  test('writes nothing for an unknown service or a tag that is not a String', async () => {
    const { cwd, setImage } = await createCheckout(formatValues('v1', 'v1'));
    expect(await setImage('values.yaml', 'web', 'mail')).toMatchObject({
      status: 1,
      stdout: '::error file=values.yaml::there is no service mail\n',
    });
    expect(readText(cwd, 'values.yaml')).toBe(formatValues('v1', 'v1'));
    writeFileSync(join(cwd, 'values.yaml'), formatValues('1.10', 'v1'));
    expect(await setImage('values.yaml')).toMatchObject(
      matchFailure(1, 'values.yaml: .services.web.image.tag: expected String'),
    );
    expect(readText(cwd, 'outputs')).toBe('earlier=1\n');
  });
});

test('health-check probes services concurrently', async () => {
  const pendingResponses = [];
  let requestCount = 0;
  const routes = {
    // Neither request is answered until both have arrived.
    '/pair': (response) =>
      pendingResponses.push(response) === 2 && pendingResponses.forEach((each) => each.end('ready')),
    '/flaky': (response) => response.writeHead(++requestCount < 3 ? 503 : 204).end(),
    '/broken': (response) => response.writeHead(500).end(),
    '/starting': (response) => response.end('starting'),
    '/silent': () => {},
  };
  const { url } = await startServer(routes);
  const createService = (name: string, path: string, overrides = {}) => ({
    name,
    url: `${url}${path}`,
    seconds: 30,
    ...overrides,
  });
  const services = [
    createService('web', '/pair'),
    createService('api', '/pair', { contains: 'ready' }),
    createService('queue', '/flaky', { status: 204, attempts: 3 }),
    createService('search', '/broken'),
    createService('mail', '/starting', { contains: 'ready' }),
    createService('billing', '/silent', { seconds: 0.1 }),
  ];
  const check = await buildExample(
    'health-check',
    createScratchDirectory({ 'services.json': JSON.stringify(services) }),
  );
  expect(await check('services.json')).toMatchObject({
    status: 1,
    stderr: '',
    stdout: `\
web          up
api          up
queue        up
search       DOWN: answered 500, not 200
mail         DOWN: the body lacks 'ready'
billing      DOWN: timed out
3 of 6 services are up
`,
  });
});

describe('run-tasks', () => {
  function createWorkspace(packages: Record<string, object>, files: Record<string, string>) {
    const manifests = Object.entries(packages).map(([name, fields]) => [
      `packages/${name}/package.json`,
      JSON.stringify({ name, scripts: { build: 'make' }, ...fields }),
    ]);
    return {
      cwd: createScratchDirectory({ ...Object.fromEntries(manifests), ...files }),
      env: mockCommands({ npm: 'echo "$* CI=$CI"; [ ! -e script ] || . ./script' }),
    };
  }

  function createMonorepo(packages: Record<string, object>, files = {}) {
    const { cwd, env } = createWorkspace(packages, files);
    return buildExample('run-tasks', cwd, env);
  }

  const PACKAGES = {
    app: { dependencies: { ui: '*', react: '*' }, devDependencies: { core: '*' } },
    core: {},
    docs: { scripts: undefined },
    ui: { dependencies: { core: '*' } },
    util: {},
  };
  const formatLine = (name: string) => `[${name}] run --silent build CI=true\n`;

  test('runs each package after its dependencies', async () => {
    const run = await createMonorepo(PACKAGES);
    expect(await run('build', '--jobs', '1')).toMatchObject({
      status: 0,
      stdout: `${['core', 'util', 'ui', 'app'].map(formatLine).join('')}build succeeded\n`,
    });
  });

  test('shows the lines of concurrent packages as they are written', async () => {
    const waitForLine = (line: string) => `until grep -q '${line}' ../../log; do sleep 0.05; done`;
    const { cwd, env } = createWorkspace(
      { a: {}, b: {} },
      {
        'packages/a/script': `${waitForLine('first')}; echo second`,
        'packages/b/script': `echo first; ${waitForLine('second')}; echo third`,
      },
    );
    const command = [
      process.execPath,
      RALC,
      join(EXAMPLES, 'run-tasks.ral'),
      'build',
      '--jobs=2',
      '--timeout=20',
    ];
    await executeProcess('sh', ['-c', 'exec "$@" > log', 'sh', ...command], { cwd, env });
    expect(readText(cwd, 'log')).toMatch(/\[b\] first\n.*\[a\] second\n\[b\] third\nbuild succeeded\n$/s);
  });

  test('after a failure, finishes the current batch and starts no other', async () => {
    const run = await createMonorepo(PACKAGES, { 'packages/core/script': 'echo type error >&2; exit 2' });
    const result = await run('build', '--jobs', '1');
    expect(result).toMatchObject(matchFailure(1, 'build failed in core (status 2)'));
    expect(result.stdout.split(/(?<=\n)/).sort()).toEqual(
      ['[core:err] type error\n', formatLine('core'), formatLine('util')].sort(),
    );
  });

  test('stops a package at its time limit', async () => {
    const run = await createMonorepo({ a: {} }, { 'packages/a/script': 'exec sleep 60' });
    expect(await run('build', '--timeout', '0.2')).toMatchObject(
      matchFailure(1, 'build failed in a (status 124)'),
    );
  });

  test('rejects a dependency cycle', async () => {
    const run = await createMonorepo({
      a: { dependencies: { b: '*' } },
      b: { dependencies: { a: '*' } },
      c: {},
    });
    expect(await run('build')).toMatchObject({
      ...matchFailure(65, 'a dependency cycle blocks a, b'),
      stdout: '',
    });
  });
});

test('log-report aggregates plain and gzipped logs', async () => {
  const formatLogLine = (path: string, outcome: string) =>
    `203.0.113.7 - - [10/Oct/2025:13:55:36 +0000] "GET ${path} HTTP/1.1" ${outcome}\n`;
  const cwd = createScratchDirectory({
    'access.log': `${formatLogLine('/docs?page=2', '200 1000')}garbage\n${formatLogLine('/', '304 -')}`,
    'access.log.1.gz': gzipSync(
      formatLogLine('/docs', '200 500 "-" "curl/8"') + formatLogLine('/gone', '404 20'),
    ),
  });
  const report = await buildExample('log-report', cwd, { LC_ALL: 'C' });
  expect((await report('access.log', 'access.log.1.gz')).stdout).toBe(`\
4 requests, 1520 bytes, 1 unreadable lines

By status
      2  50.0%  2xx
      1  25.0%  3xx
      1  25.0%  4xx

Busiest paths
      2  50.0%  /docs
      1  25.0%  /
      1  25.0%  /gone
`);
  expect(JSON.parse((await report('--json', 'access.log')).stdout)).toEqual({
    requests: 2,
    unreadable: 1,
    bytes: 1000,
    classes: { '2xx': 1, '3xx': 1 },
    paths: { '/': 1, '/docs': 1 },
  });
  expect(await report('absent.log')).toMatchObject(matchFailure(1, 'cannot read absent.log'));
});
