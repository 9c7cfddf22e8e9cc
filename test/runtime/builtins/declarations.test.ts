import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getBuiltinSignature } from '../../../compiler/check/types/notation.ts';
import * as runtime from '../../../runtime/index.ts';
import { BUILTINS, TOPICS } from '../../../runtime/builtins/registry.ts';
import { ROOT } from '../../support/processes.ts';

const BUILTINS_DIRECTORY = join(ROOT, 'runtime/builtins');

const declarations = TOPICS.flatMap(({ builtins }) => builtins);
const declarationFiles = readdirSync(BUILTINS_DIRECTORY, { recursive: true }).filter((path) =>
  path.endsWith('declarations.ts'),
);

test('each name is declared once', () => {
  expect(declarations.map(({ name }) => name)).toEqual([...BUILTINS.keys()]);
});

test('the registry has a topic for each declarations file', () => {
  expect(declarationFiles).toHaveLength(TOPICS.length);
});

test.for(declarationFiles)('the index beside %s exports its implementations', async (path) => {
  const [topic] = Object.values(await import(join(BUILTINS_DIRECTORY, path)));
  const topicExports = await import(join(BUILTINS_DIRECTORY, path, '../index.ts'));
  const exportNames = topic.builtins.flatMap(({ implementation, withStatus, withOutputTarget }) =>
    [implementation, withStatus, withOutputTarget].filter(Boolean),
  );
  expect(Object.keys(topicExports)).toEqual(expect.arrayContaining(exportNames));
});

test.for(declarations)('the runtime implements $name', ({ implementation, parameters, effect }) => {
  const parameterCount = parameters.length + (effect === 'pure' ? 0 : 1);
  // An implementation that never fails may omit the `at` parameter.
  expect([parameterCount, parameterCount + 1]).toContain(runtime[implementation]?.length);
});

test('a type has an arrow for each parameter', () => {
  const mismatches = declarations.filter(
    (builtin) => getBuiltinSignature(builtin).callbackArities.length !== builtin.parameters.length,
  );
  expect(mismatches).toEqual([]);
});

test('pathParameters and regexParameter name declared parameters', () => {
  const mismatches = declarations.filter(({ parameters, pathParameters = {}, regexParameter = [] }) =>
    Object.keys(pathParameters)
      .concat(regexParameter)
      .some((name) => !parameters.includes(name)),
  );
  expect(mismatches).toEqual([]);
});

test.for(['background', 'write-line'])('exactly one builtin has the role %s', (role) => {
  expect(declarations.filter((builtin) => builtin.role === role)).toHaveLength(1);
});

test.each([
  ['map', { callbackArities: [1, undefined], hasItemCallback: true, resultKind: 'List' }],
  ['succeeds', { callbackArities: [0], hasItemCallback: false, resultKind: 'Bool' }],
  ['map-lines', { callbackArities: [1], hasItemCallback: false, resultKind: 'Unit' }],
  ['fold', { callbackArities: [2, undefined, undefined], hasItemCallback: false, resultKind: 'variable' }],
])('the signature of %s follows from its type', (name, expected) => {
  expect(getBuiltinSignature(BUILTINS.get(name))).toEqual(expected);
});
