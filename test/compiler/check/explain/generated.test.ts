import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { CHAPTERS } from '../../../../compiler/check/explain/codes/index.ts';
import { ROOT } from '../../../support/processes.ts';

const PAGE = join(ROOT, 'docs/diagnostics.md');

// The examples are run by explain.test.ts, so the test of the docs need not run them again.
const formatExample = (lines: string[]) => ['```ral fragment', ...lines, '```'].join('\n');

function formatEntry({ code, title, explanation, invalidExample, fixedExample, command }) {
  const invalidHeading = command ? `Invalid, as \`${command}\` reports:` : 'Invalid:';
  return [
    `### ${code}`,
    `**${title}.** ${explanation}`,
    invalidHeading,
    formatExample(invalidExample),
    'Fixed:',
    formatExample(fixedExample),
  ];
}

test('docs/diagnostics.md matches the explanations', async () => {
  const [introduction] = readFileSync(PAGE, 'utf8').split('-->');
  const chapters = CHAPTERS.flatMap(({ title, entries }) => [`## ${title}`, ...entries.flatMap(formatEntry)]);
  const page = [`${introduction}-->`, ...chapters].join('\n\n');
  await expect(await format(page, { filepath: PAGE })).toMatchFileSnapshot(PAGE);
});
