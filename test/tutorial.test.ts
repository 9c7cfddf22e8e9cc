/** Runs the files and commands of docs/tutorial.md and README.md. */
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { getTarballPath } from './compiler/driver/consumer.ts';
import { createScratchDirectory, executeProcess, RALC, ROOT } from './support/processes.ts';

const COMMAND_TIMEOUT_MS = 240_000;

/** Runs `script` in bash, expects status 0, and returns its standard output and standard error, interleaved. */
async function runShellScript(script: string, cwd: string, env: object): Promise<string> {
  const { stdout, status } = await executeProcess('bash', ['-ec', `exec 2>&1\n${script}`], {
    cwd,
    timeout: COMMAND_TIMEOUT_MS,
    env: {
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
      npm_config_update_notifier: 'false',
      npm_config_loglevel: 'error',
      ...env,
    },
  });
  expect(status, `${script}\n${stdout}`).toBe(0);
  return stdout;
}

/** Replaces the `-` lines of `diff` with its `+` lines in the file at `path`. */
function applyDiff(diff: string, path: string): void {
  const selectLines = (prefix: string) =>
    diff
      .split('\n')
      .filter((line) => line.startsWith(prefix))
      .map((line) => line.slice(1))
      .join('\n');
  const parts = readFileSync(path, 'utf8').split(selectLines('-'));
  expect(parts, diff).toHaveLength(2);
  writeFileSync(path, parts.join(selectLines('+')));
}

/**
 * Applies the code blocks of `page` to `directory`, in order. A block with `file=NAME` writes that file, or edits
 * it if its language is `diff`. An `sh` block must succeed, and each command of a `console` block must also print
 * the lines that follow it. Blocks in `skippedLanguage` are ignored.
 */
async function runPage(page: string, directory: string, { env = {}, skippedLanguage = '' } = {}) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  for (const [, language, file, body] of text.matchAll(/^```(\w+)(?: file=(\S+))?\n(.*?)^```$/gms)) {
    if (language === skippedLanguage) continue;
    if (language === 'diff') applyDiff(body, join(directory, file));
    else if (file) writeFileSync(join(directory, file), body);
    else if (language === 'sh') await runShellScript(body, directory, env);
    else {
      expect(language, body).toBe('console');
      for (const entry of body.split(/^\$ /m).slice(1)) {
        const [command, ...outputLines] = entry.split('\n');
        expect(await runShellScript(command, directory, env), command).toBe(outputLines.join('\n'));
      }
    }
  }
}

test("the README's examples print what it shows", async () => {
  const directory = createScratchDirectory();
  symlinkSync(RALC, join(directory, 'ralc'));
  // The `sh` blocks install ralc and run this test suite.
  await runPage('README.md', directory, {
    env: { PATH: `${directory}:${process.env.PATH}` },
    skippedLanguage: 'sh',
  });
});

test('the tutorial leads from an empty directory to a formatted, checked, tested and bundled script', async () => {
  const parentDirectory = createScratchDirectory();
  const tarballPath = await getTarballPath();
  copyFileSync(tarballPath, join(parentDirectory, basename(tarballPath)));
  const project = join(parentDirectory, 'project');
  mkdirSync(project);

  await runPage('docs/tutorial.md', project);
  expect(JSON.parse(readFileSync(join(project, 'release/manifest.json'), 'utf8')).entries).toMatchObject([
    { name: 'pack', commands: ['tar'], complete: true },
  ]);
}, 600_000);
