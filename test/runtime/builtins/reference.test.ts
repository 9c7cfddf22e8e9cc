import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { ECHO, TOPICS } from '../../../runtime/builtins/registry.ts';
import { ROOT } from '../../support/processes.ts';

const PAGE_PATH = join(ROOT, 'docs/library.md');

const formatCode = (text: string) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);

function formatEntry({ name, parameters, type, summary, details = '', strict = false, example }) {
  const usage = `**${formatCode([name, ...parameters].join(' '))}** : ${formatCode(type)}`;
  const entry = `- ${usage}${strict && parameters.length > 0 ? ' _strict_' : ''}\\\n  ${summary} ${details}`;
  return example ? [entry, '', '```ral', ...example, '```'].join('\n  ') : entry;
}

function formatSection({ title, builtins }) {
  const entries = title === 'Writing output' ? [ECHO, ...builtins] : builtins;
  return `## ${title}\n\n${entries.map(formatEntry).join('\n')}`;
}

test('the library reference matches the declarations', async () => {
  const [introduction] = readFileSync(PAGE_PATH, 'utf8').split('-->');
  const page = [`${introduction}-->`, ...TOPICS.map(formatSection)].join('\n\n');
  await expect(await format(page, { filepath: PAGE_PATH })).toMatchFileSnapshot(PAGE_PATH);
});
