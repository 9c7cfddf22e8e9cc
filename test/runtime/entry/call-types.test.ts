import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { build } from '../../../compiler/driver/index.ts';
import { createScratchDirectory } from '../../support/processes.ts';
import { compileLibrary } from './library.ts';

const LIBRARIES = {
  complete: `let deploy = { |zone| kubectl apply !{lower $zone}; ./notify }
let twice = { |count| $[$count * 2] }
let convert = { |f items| map $f $items }
let probe = { is-port-open localhost 80 }
return [east]`,
  open: 'let launch = { |name| git fetch; run-command [$name] }',
  pure: 'let twice = { |count| $[$count * 2] }',
};

const INVALID_EXPRESSIONS = [
  'deploy.lines(1)',
  'deploy.result()',
  'run.lines([1])',
  "(await deploy.result('east')).value.length",
  "deploy.with({ timeout: '1s' })",
  'deploy.with({ handlers: { kubctl() {} } })',
  "deploy.with({ handlers: { './notify'() {} } })",
  "deploy.with({ cwd: '/' }).with({ bigint: true }).with({ handlers: { git() {} } })",
  'run.with({ handlers: { git() {} } })',
  'pure.twice.with({ handlers: { git() {} } })',
];

const CONSUMER = `import run, { convert, deploy, twice, type CallOptions } from './complete.mjs';
import { launch } from './open.mjs';
import * as pure from './pure.mjs';

declare global { interface AbortSignal {} }

for await (const line of deploy.with({ timeout: 1, stderr: 'inherit' }).lines('east')) line satisfies string;
for await (const line of run.lines()) line satisfies string;
const result = await twice.with({ bigint: true }).result(1);
if (result.error) result.error.argv satisfies readonly string[] | undefined;
else result.value satisfies bigint;
(await convert.result((word) => word.length, ['a'])).value satisfies number[] | undefined;
(await run.result(['a'])).value satisfies string[] | undefined;
deploy.with({ handlers: { kubectl: ([verb]) => verb, 'is-port-open': () => true } });
launch.with({ handlers: { git: ([verb]) => verb, anything: ([verb]) => verb } });
declare const options: CallOptions;
deploy.with(options);
pure.twice.with(options);
${INVALID_EXPRESSIONS.map((expression) => `// @ts-expect-error\n${expression};`).join('\n')}
`;

test('tsc checks .lines, .result, timeout and the names of handlers', async () => {
  const directory = createScratchDirectory({ 'consumer.mts': CONSUMER });
  for (const [name, source] of Object.entries(LIBRARIES)) {
    const [entry, output] = [join(directory, `${name}.ral`), join(directory, `${name}.mjs`)];
    writeFileSync(entry, source);
    await build(entry, { format: 'esm', standalone: true, native: false, output });
  }
  const program = ts.createProgram([join(directory, 'consumer.mts')], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2022.d.ts'],
    types: [],
    skipDefaultLibCheck: true,
  });
  const messages = ts
    .getPreEmitDiagnostics(program)
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, ts.createCompilerHost({})));
  expect(messages).toEqual([]);
});

test('a module that loads a computed path has no complete list of commands', () => {
  const { declarations } = compileLibrary('let run = { |path| let module = use $path; git }').output;
  expect(declarations).toContain('export type CommandName = "git" | (string & {});');
});
