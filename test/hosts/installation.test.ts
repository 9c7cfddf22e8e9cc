import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { copySources, getTarballPath, runNpm } from '../compiler/driver/consumer.ts';
import { createScratchDirectory, executeProcess, ROOT } from '../support/processes.ts';
import { requireHost } from './hosts.ts';

const PNPM = join(ROOT, 'test/hosts/toolchains/node_modules/.bin/pnpm');
/** The path that stands for a clone of ralc in the documented commands. */
const CLONE_PLACEHOLDER = '/path/to/ralc';
const INSTALL_TIMEOUT = 900_000;

const PROJECT = {
  'package.json': '{ "type": "module" }\n',
  'deploy.ral': 'printf "to $ARGS[0]" | /usr/bin/tr a-z A-Z\n',
  'lib.ral': 'let deploy = { |target| printf "to $target" | /usr/bin/tr a-z A-Z }\n',
  'import-source.js': "import { deploy } from './lib.ral';\nprocess.stdout.write(await deploy('staging'));\n",
  'import-module.js': "import { deploy } from './lib.mjs';\nprocess.stdout.write(await deploy('staging'));\n",
};

function readInstallCommands(page: string) {
  const commands = readFileSync(join(ROOT, page), 'utf8').match(/^(npm install|pnpm add) .*/gm) ?? [];
  return commands.filter((command) => command.includes(CLONE_PLACEHOLDER));
}

/** Creates a git repository whose only commit has the current sources. */
function createRepository() {
  const cwd = createScratchDirectory();
  copySources(cwd);
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'ralc']]) {
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd, stdio: 'pipe' });
  }
  return cwd;
}

/** Returns variables that redirect global installations, and pnpm's configuration and store, to `prefix`. */
function createInstallEnvironment(prefix: string) {
  return {
    PATH: [join(prefix, 'bin'), dirname(PNPM), process.env.PATH].join(delimiter),
    npm_config_prefix: prefix,
    NPM_CONFIG_PREFIX: prefix,
    // The default path of this file, which may name the registry or its certificate, depends on the prefix.
    npm_config_globalconfig: runNpm(['config', 'get', 'globalconfig'], prefix).trim(),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    PNPM_HOME: prefix,
    XDG_CACHE_HOME: join(prefix, 'cache'),
    XDG_CONFIG_HOME: join(prefix, 'config'),
    XDG_DATA_HOME: join(prefix, 'data'),
    XDG_STATE_HOME: join(prefix, 'state'),
  };
}

/** Expects that `ralc` runs, builds and bundles the scripts of `PROJECT` in `cwd`, and that Node imports them. */
async function expectWorkingInstallation(ralc: string, cwd: string, isGlobal: boolean) {
  const expectOutput = async (stdout: string, [program, ...args]: string[], backEnd = '') => {
    const result = await executeProcess(program, args, { cwd, env: { RALC_BACKEND: backEnd } });
    expect(result, [program, ...args].join(' ')).toMatchObject({ stdout, stderr: '', status: 0 });
  };
  const expectBuild = (...args: string[]) => expectOutput('', [ralc, ...args]);
  const expectRun = (command: string[], backEnd?: string) => expectOutput('TO STAGING', command, backEnd);

  await expectRun([ralc, 'deploy.ral', 'staging'], 'libc');
  await expectBuild('build', 'deploy.ral');
  await expectRun(['./deploy', 'staging']);
  await expectBuild('build', 'deploy.ral', '--native', '-o', 'native');
  await expectRun(['./native', 'staging'], 'libc');
  await expectBuild('bundle', 'deploy.ral', '-o', 'out');
  await expectRun(['out/deploy', 'staging']);

  const buildModule = ['build', 'lib.ral', '--format', 'esm', '-o', 'lib.mjs'];
  if (isGlobal) {
    await expectBuild(...buildModule, '--standalone');
    await expectRun([process.execPath, 'import-module.js']);
  } else {
    await expectBuild(...buildModule);
    await expectRun([process.execPath, 'import-module.js'], 'libc');
    await expectRun([process.execPath, '--import', 'ralc/register', 'import-source.js'], 'libc');
  }
}

test.each([/^npm .*--save-dev.*tgz/, /^npm .*--global/, /^npm .*git\+/, /^pnpm .*tgz/, /^pnpm .*git\+/])(
  'the README has an install command that matches %s',
  (pattern) => {
    expect(readInstallCommands('README.md')).toContainEqual(expect.stringMatching(pattern));
  },
);

for (const command of ['README.md', 'docs/installation.md'].flatMap(readInstallCommands)) {
  test(command, { timeout: 2 * INSTALL_TIMEOUT }, async (context) => {
    if (command.startsWith('pnpm')) {
      requireHost(context, existsSync(PNPM), 'run npm --prefix test/hosts/toolchains ci');
    }
    const clone = command.includes('git+') ? createRepository() : dirname(await getTarballPath());
    const cwd = createScratchDirectory(PROJECT);
    const prefix = createScratchDirectory();

    const installation = await executeProcess('sh', ['-c', command.replaceAll(CLONE_PLACEHOLDER, clone)], {
      cwd,
      env: createInstallEnvironment(prefix),
      timeout: INSTALL_TIMEOUT,
    });
    expect(installation.status, installation.stdout + installation.stderr).toBe(0);

    const isGlobal = command.includes('--global');
    const ralc = isGlobal ? join(prefix, 'bin/ralc') : join(cwd, 'node_modules/.bin/ralc');
    await expectWorkingInstallation(ralc, cwd, isGlobal);
  });
}
