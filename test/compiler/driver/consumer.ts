import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { ROOT, createScratchDirectory } from '../../support/processes.ts';

/** A consumer's own dependencies. They are symlinked from the checkout, to avoid downloading them in each run. */
const TOOLS = ['typescript', '@types/node', 'esbuild', 'vite', 'vitest'];
const EXCLUDED_NAMES = ['node_modules', 'dist', '.git', 'test', 'fixtures'];

export function runNpm(args: string[], cwd: string) {
  const npmFlags = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
  return execFileSync('npm', [...args, ...npmFlags], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** Copies the sources to `target`, so that a build there does not modify the `dist/` that other tests use. */
export function copySources(target: string) {
  for (const name of fs.readdirSync(ROOT).filter((name) => !EXCLUDED_NAMES.includes(name))) {
    fs.cpSync(join(ROOT, name), join(target, name), { recursive: true });
  }
}

/** Calls `initialize` on the directory `name` once per test run, in the first process that requests it. */
async function initializeDirectoryOnce(name: string, initialize: (directory: string) => void) {
  const directory = join(process.env.RALC_TEST_DIRECTORY!, name);
  const resultPath = `${directory}.outcome`;
  if (tryCreateDirectory(directory)) {
    let failure = '';
    try {
      initialize(directory);
    } catch (error) {
      failure = `${error}\n${error.stdout ?? ''}`;
    }
    fs.writeFileSync(`${resultPath}.new`, failure);
    fs.renameSync(`${resultPath}.new`, resultPath);
  }
  while (!fs.existsSync(resultPath)) await sleep(100);
  const failure = fs.readFileSync(resultPath, 'utf8');
  if (failure) throw new Error(failure);
  return directory;
}

function tryCreateDirectory(directory: string) {
  try {
    fs.mkdirSync(directory);
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    return false;
  }
}

/** Runs `npm pack` once per test run, and returns the path of the tarball. */
export async function getTarballPath() {
  const directory = await initializeDirectoryOnce('pack', (directory) => {
    copySources(directory);
    fs.symlinkSync(join(ROOT, 'node_modules'), join(directory, 'node_modules'));
    runNpm(['pack'], directory);
  });
  return join(
    directory,
    fs.readdirSync(directory).find((name) => name.endsWith('.tgz'))!,
  );
}

/**
 * Creates a project outside the checkout that contains `files` and has ralc's tarball installed. It is an ES
 * module package unless `files` has a package.json. Its ralc is `node_modules/.bin/ralc`.
 */
export async function createConsumerProject(
  files: Record<string, string> = {},
  whenFinished = onTestFinished,
) {
  const project = createScratchDirectory(
    { 'package.json': '{ "type": "module" }\n', ...files },
    whenFinished,
  );
  const packed = await getTarballPath();
  const installation = await initializeDirectoryOnce('installation', (directory) => {
    fs.writeFileSync(join(directory, 'package.json'), '{}');
    runNpm(['install', packed], directory);
  });
  fs.cpSync(join(installation, 'node_modules'), join(project, 'node_modules'), {
    recursive: true,
    verbatimSymlinks: true,
  });
  for (const tool of TOOLS) {
    const path = join(project, 'node_modules', tool);
    fs.mkdirSync(dirname(path), { recursive: true });
    if (!fs.existsSync(path)) fs.symlinkSync(join(ROOT, 'node_modules', tool), path);
  }
  return project;
}
