import { describe, expect, test } from 'vitest';
import { showType } from '../../../compiler/check/index.ts';
import { testAccepted, checkSource, testTypeOfX, testDiagnosticCodes } from './support.ts';

const modules = {
  'lib.ral': `
    let hosts = [a, b]
    let config = [db: [port: 1]]
    let same = { |v| $v }
    let branch = { git branch }
    let _private = 1`,
  'invalid.ral': 'let bad = [1, a]',
  'runs-git.ral': 'git [1]',
  'mocks.ral': 'alias git { |a| echo }',
  'cycle.ral': 'let again = use cycle.ral',
};
const USE = 'let m = use lib.ral; ';

describe('use', () => {
  testTypeOfX(
    [
      [`${USE}let x = $m[hosts]`, '[String]'],
      [`${USE}let x = !$m[branch]`, 'String'],
      [`${USE}$m[same] a; let x = $m[same] 1`, 'Int'],
      [`${USE}let x = $m`, 'Map a'],
      [`${USE}let k = 'hosts'; let x = $m[$k]`, 'a'],
      [`${USE}let x = $m[_private]`, 'a'],
      ['touch absent.ral; let m = use absent.ral; let x = $m[hosts]', 'a'],
    ],
    { modules },
  );
  testDiagnosticCodes(
    [
      [`${USE}cat $m[hosts]`, 'T0057'],
      [`${USE}upper $m[hosts]`, 'T0010'],
      ['use 1', 'T0010'],
      ['use runs-git.ral', 'T0057'],
      ['use runs-git.ral; within [handlers: [git: { |a| echo }]] { use runs-git.ral }', ''],
      ['use cycle.ral', ''],
    ],
    { modules },
  );

  test("a module's error is reported once, in its own file", () => {
    const { diagnostics } = checkSource('use invalid.ral; use invalid.ral; source invalid.ral', { modules });
    expect(diagnostics.map(({ code, span }) => [code, span.file.path])).toEqual([['T0010', 'invalid.ral']]);
  });
});

describe('source', () => {
  testTypeOfX(
    [
      ['source lib.ral; let x = branch', 'String'],
      ['source lib.ral; same a; let x = same [$_private]', '[Int]'],
    ],
    { modules },
  );
  testDiagnosticCodes(
    [
      ['source lib.ral; cat $hosts', 'T0057'],
      ['source mocks.ral; git [1]', ''],
    ],
    { modules },
  );
});

describe('a name that a dynamic source may have bound is never rejected', () => {
  const SOURCE = 'source $ARGS[0]; ';
  testAccepted([
    `${SOURCE}helper [1, 2]; $helper [1]; echo $[$n + 1]; upper $n`,
    `let xs = [1]; ${SOURCE}upper $xs; /bin/cat $xs`,
    `let f = { |s| upper $s }; ${SOURCE}f 1 2; $f 1; $[!{f a} + 1]`,
    `${SOURCE}range 1`,
  ]);
  testTypeOfX([
    [`${SOURCE}let x = helper`, 'String'],
    [`let f = { hostname }; ${SOURCE}let x = f`, 'String'],
    [`let f = { hostname }; ${SOURCE}let x = !$f`, 'String'],
  ]);
  testDiagnosticCodes([[`${SOURCE}length [1, a]`, 'T0010']]);
  testAccepted(['cat $outer; outer [1]'], { inherited: ['outer'] });
});

test('type queries return fields, module members and index types', () => {
  const checked = checkSource(`${USE}let r = [rows: [[id: 1]]]; $r[rows]`, { modules });
  const { bindings, body } = checked.program.entry;
  const [m, r] = bindings;
  const getFieldNames = (binder, ...keys) => [...checked.getKnownFields(binder, keys).keys()].sort();
  expect(getFieldNames(m)).toEqual(['branch', 'config', 'hosts', 'same']);
  expect(getFieldNames(m, 'config', 'db')).toEqual(['port']);
  expect(getFieldNames(r, 'rows', '0')).toEqual(['id']);
  expect(getFieldNames(r, 'absent')).toEqual([]);
  expect(checked.getBoundModule(m).file.path).toBe('lib.ral');
  expect(showType(checked.getIndexType(body.statements.at(-1).value))).toBe('[[id: Int]]');
});

describe('no binding from a dynamic source accepts a spread', () => {
  testDiagnosticCodes([
    ['source $ARGS[0]; upper ...$ARGS', 'T0056'],
    ['source $ARGS[0]; $anything ...$ARGS', 'T0056'],
    ['source $ARGS[0]; anything ...$ARGS', ''],
  ]);
});
