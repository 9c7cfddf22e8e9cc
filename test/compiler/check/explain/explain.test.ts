import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHAPTERS } from '../../../../compiler/check/explain/codes/index.ts';
import { explainTopic, formatTopicIndex } from '../../../../compiler/check/explain/index.ts';
import { check, compile } from '../../../../compiler/driver/index.ts';
import { BUILTINS } from '../../../../runtime/builtins/registry.ts';
import { runRalc, ROOT, createScratchDirectory } from '../../../support/processes.ts';

const ENTRIES = CHAPTERS.flatMap(({ entries }) => entries);

async function collectCodes(command: string | undefined, source: string) {
  if (command === 'ralc run') return (await runRalc(['run', '-c', source])).stderr.match(/R\d{4}/g) ?? [];
  const { diagnostics } = command?.startsWith('ralc build')
    ? compile('example.ral', { source, format: 'esm' })
    : check('example.ral', { source, hiddenShapes: command?.endsWith('--hidden-shapes') });
  return diagnostics.map(({ code }) => code);
}

describe.each(ENTRIES)('$code', ({ code, invalidExample, fixedExample, command }) => {
  test.concurrent('the invalid example produces only this code', async () => {
    expect([...new Set(await collectCodes(command, invalidExample.join('\n')))]).toEqual([code]);
  });

  test.concurrent('the fixed example has no diagnostics, and runs', async ({ onTestFinished }) => {
    expect(await collectCodes(command, fixedExample.join('\n'))).toEqual([]);
    const cwd = createScratchDirectory({ 'fixed.ral': fixedExample.join('\n') }, onTestFinished);
    expect(await runRalc(['run', 'fixed.ral'], { cwd })).toMatchObject({ stderr: '', status: 0 });
  });
});

test('the explained codes are exactly those that the source reports', () => {
  const reportedCodes = ['compiler', 'runtime']
    .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((name) => join(top, name)))
    .filter((path) => path.endsWith('.ts') && !/^compiler\/(check\/explain|editors)/.test(path))
    .flatMap((path) => readFileSync(join(ROOT, path), 'utf8').match(/(?<=')[A-Z]\d{4}(?=')/g) ?? []);
  expect(ENTRIES.map(({ code }) => code).sort()).toEqual([...new Set(reportedCodes)].sort());
});

test('every builtin is listed, and explained with its type', () => {
  const listed = formatTopicIndex().split(/\s+/);
  for (const { name, type } of BUILTINS.values()) {
    expect(listed).toContain(name);
    expect(explainTopic(name)).toContain(type);
  }
});

test.each([
  ['t0057', "printf '%s\\n' ...$files"],
  ['echo', 'echo args…'],
  ['guard', 'guard { body } { cleanup }'],
  ['$ARGS', '[String]'],
])('explains %s', (topic, text) => expect(explainTopic(topic)).toContain(text));

test('an unknown topic gets the nearest name', async () => {
  const { stderr, status } = await runRalc(['explain', 'fold-line']);
  expect(stderr).toContain("did you mean 'fold-lines'?");
  expect(status).toBe(1);
});
