import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'acorn';
import { expect, test } from 'vitest';
import { compile } from '../../../compiler/driver/index.ts';
import { ROOT } from '../../support/processes.ts';

const EXAMPLES = join(ROOT, 'fixtures/examples');

function serializeSyntaxTree(code: string) {
  return JSON.stringify(parse(code, { ecmaVersion: 'latest', sourceType: 'module' }), (key, value) => {
    if (key === 'start' || key === 'end') return undefined;
    return typeof value === 'bigint' ? String(value) : value;
  });
}

test.each(readdirSync(EXAMPLES).filter((name) => name.endsWith('.ral')))(
  'coverageLayout does not change the syntax tree of %s',
  (name) => {
    const [plain, forCoverage] = [false, true].map((coverageLayout) =>
      serializeSyntaxTree(compile(join(EXAMPLES, name), { coverageLayout }).output!.code),
    );
    expect(forCoverage).toBe(plain);
  },
);
