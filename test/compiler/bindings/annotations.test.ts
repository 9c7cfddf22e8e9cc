import { expect, test } from 'vitest';
import { compileLibrary, importLibrary } from '../../runtime/entry/library.ts';

const LIBRARY = `
let deploy: {[
  stage: 'test' | 'live',
  ## How many copies. */
  replicas: Int = 1,
] -> String} = { |options| "$options[stage] x$options[replicas]" }
let defaults: [stages: ['test' | 'live'] = [test]] = [:]
let choose = { |flag| if $flag { $defaults[stages][0] } else { 'other' } }
`;

test('declarations have literal unions, optional fields and field comments', () => {
  const { declarations } = compileLibrary(LIBRARY).output;
  expect(declarations).toContain(
    '(options: { stage: "test" | "live"; /** How many copies. *\\/ @default 1 */ replicas?: number | bigint | undefined }) => Promise<string>',
  );
  expect(declarations).toMatch(/defaults: \{ stages: \("test" \| "live"\)\[\] \}/);
  expect(declarations).toContain('(flag: boolean) => Promise<string>');
});

test('a call from JavaScript gets the defaults, and is validated', async () => {
  const { deploy } = await importLibrary(LIBRARY);
  expect(await deploy({ stage: 'live' })).toBe('live x1');
  expect(await deploy({ stage: 'live', replicas: undefined })).toBe('live x1');
  expect(await deploy({ stage: 'test', replicas: 3 })).toBe('test x3');
  await expect(deploy({ stage: 'prod' })).rejects.toThrow(
    "deploy: options.stage must be 'test' or 'live', but is another string",
  );
  await expect(deploy({ stage: 'live', replicas: '3' })).rejects.toThrow(
    'options.replicas must be an integer',
  );
});
