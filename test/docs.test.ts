import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { expectOutcome, readExpectations } from './support/expectations.ts';
import { isInstalled, runRalc, ROOT, createScratchDirectory } from './support/processes.ts';

const pages = ['README.md', 'CHANGELOG.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];

function removeCodeBlocks(text: string): string {
  return text.replace(/^ *```.*?^ *```$/gms, '');
}

/** Returns the anchors that GitHub gives the headings of the Markdown file at `path`. */
function listAnchors(path: string): string[] {
  return [...removeCodeBlocks(readFileSync(path, 'utf8')).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

for (const page of pages) {
  const text = readFileSync(join(ROOT, page), 'utf8');

  // A block marked `ral fragment` is not a whole program.
  for (const { 1: indent, 2: block, index } of text.matchAll(/^( *)```ral\n(.*?)^\1```$/gms)) {
    const source = block.replace(new RegExp(`^${indent}`, 'gm'), '');
    const expected = readExpectations(source);
    test.concurrent(
      `${page}:${text.slice(0, index).split('\n').length}`,
      async ({ onTestFinished, skip }) => {
        for (const program of expected.needs) skip(!isInstalled(program), `${program} is not installed`);
        const cwd = createScratchDirectory({ 'example.ral': source }, onTestFinished);
        expectOutcome(
          await runRalc(['run', 'example.ral', ...expected.args], { cwd, input: expected.input }),
          expected,
        );
      },
    );
  }

  test(`${page} links only to files and headings that exist`, () => {
    const prose = removeCodeBlocks(text).replace(/`[^`\n]*`/g, '');
    const links = [...prose.matchAll(/\]\((?!https?:)([^)]+)/g)].map((match) => match[1]);
    const brokenLinks = links.filter((link) => {
      const [target, anchor] = link.split('#');
      const path = target ? join(ROOT, dirname(page), target) : join(ROOT, page);
      return !existsSync(path) || (anchor !== undefined && !listAnchors(path).includes(anchor));
    });
    expect(brokenLinks).toEqual([]);
  });
}

test('README.md links to every page', () => {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
  expect(pages.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`))).toEqual([]);
});
