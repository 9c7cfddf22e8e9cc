import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { SHAPES, getRuleForKind } from '../../../compiler/shapes/table.ts';
import { createBlock, Callable } from '../../../runtime/core/calls/callable.ts';
import { guardArgv } from '../../../runtime/process/argv.generated.ts';
import { Failure } from '../../../runtime/base/failure.ts';
import { Float, getKind, Opaque, Variant } from '../../../runtime/values/value.ts';
import { checkSource } from '../check/support.ts';
import { ROOT } from '../../support/processes.ts';

const TABLE = 'compiler/shapes/table.ts';
const GATE = 'compiler/check/gate/gate.ts';

/** Returns the TypeScript errors in `checkedPath` after `before` is replaced with `after` in `editedPath`. */
function getCompileErrors(checkedPath: string, editedPath = '', before = '', after = '') {
  const options = {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    lib: ['lib.es2024.d.ts'],
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => {
    const text = readFileSync(name, 'utf8');
    return name === join(ROOT, editedPath) ? text.replace(before, after) : text;
  };
  const program = ts.createProgram([join(ROOT, checkedPath)], options, host);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(join(ROOT, checkedPath)));
  return errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')).join('\n');
}

describe('the table is total', () => {
  test.each([TABLE, GATE])('%s compiles unmodified', (path) => expect(getCompileErrors(path)).toBe(''));

  test('a new checker type does not compile until its constructor is declared', () => {
    const union = 'export type Type =';
    expect(getCompileErrors(GATE, 'compiler/check/types/type.ts', union, `${union} Node<'Set'> |`)).toContain(
      '"Set"',
    );
  });

  test('a new type constructor does not compile without a row', () => {
    expect(getCompileErrors(TABLE, TABLE, "| 'Handle';", "| 'Handle' | 'Set';")).toContain('"Set"');
  });

  test('a new value kind does not compile without a row', () => {
    expect(
      getCompileErrors(TABLE, 'runtime/values/value.ts', "| 'Handle';", "| 'Handle' | 'Set';"),
    ).toContain('"Set"');
  });

  test.each(['types', 'kinds'])('none of its %s is in two rows', (column) => {
    const entries = SHAPES.flatMap((shape) => shape[column]);
    expect(entries).toEqual([...new Set(entries)]);
  });
});

class FakeHandle extends Opaque {
  kind = 'Handle';
  describe = () => '<handle:<block>>';
}

const returnUnit = () => null;

/** Generates pairs of a ral expression and its run-time value. */
const { sample } = fc.letrec((tie) => ({
  sample: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      ['unit', null],
      ['true', true],
      ['!{from-bytes}', Uint8Array.of(1)],
      ['[]', []],
      ['[:]', {}],
      ['!{`none}', new Variant('none')],
      [
        '$upper',
        new Callable(returnUnit, { parameters: ['s'], native: { name: 'upper', boundArguments: [] } }),
      ],
    ),
    fc
      .bigInt(-(2n ** 63n), 2n ** 63n - 1n)
      .map((n) => [`${n}`, Number.isSafeInteger(Number(n)) ? Number(n) : n]),
    fc.nat().map((n) => [`${n}.5`, new Float(n + 0.5)]),
    fc.stringMatching(/^[a-z [\]:,]*$/).map((text) => [`'${text}'`, text]),
    tie('sample').map(([source, value]) => [`[${source}]`, [value]]),
    tie('sample').map(([source, value]) => [`[field: ${source}]`, { field: value }]),
    tie('sample').map(([source, value]) => [`[$USER: ${source}]`, { someone: value }]),
    tie('sample').map(([source, value]) => [`!{\`some ${source}}`, new Variant('some', value)]),
    tie('sample').map(([source]) => [`{ return ${source} }`, createBlock(returnUnit)]),
    tie('sample').map(([source]) => [
      `{ |_| return ${source} }`,
      new Callable(returnUnit, { parameters: ['_'] }),
    ]),
    tie('sample').map(([source]) => [`!{spawn { return ${source} }}`, new FakeHandle()]),
  ),
}));

function getGuardError(...args) {
  try {
    guardArgv('cmd', args, undefined);
    return undefined;
  } catch (thrown) {
    expect(thrown).toBeInstanceOf(Failure);
    return thrown;
  }
}

test('a value and its type are accepted or rejected alike, with the same message and hint', () => {
  const seen = new Set();
  const normalizeMessage = ({ message, hint }) => [
    message.replace(/(?<=pass ).*(?= to external)/, 'X'),
    hint,
  ];
  const property = fc.property(sample, ([source, value]) => {
    seen.add(getKind(value));
    const runtimeErrors = [getGuardError(value)].filter(Boolean);
    expect(runtimeErrors.length > 0).toBe(getRuleForKind(getKind(value)).hint !== undefined);
    const staticErrors = checkSource(`let v = return ${source}; cmd $v`).diagnostics;
    expect(staticErrors.map(normalizeMessage)).toEqual(runtimeErrors.map(normalizeMessage));
  });
  fc.assert(property, { seed: 57, numRuns: 600 });
  expect(seen).toEqual(new Set(SHAPES.flatMap(({ kinds }) => kinds)));
});

describe('the guard', () => {
  test('formats valid arguments', () => {
    const args = [false, 7, new Float(2), 'a b', new Variant('ok', [1, 2])];
    expect(guardArgv('cmd', args, undefined)).toEqual(['false', '7', '2', 'a b', '`ok [1, 2]']);
  });

  test('reports the kind of the first invalid argument', () => {
    expect(getGuardError('fine', {}, [])).toMatchObject({
      message: "cannot pass Map to external command 'cmd'",
      status: 1,
    });
  });

  test('rejects a NUL byte, also in a payload', () => {
    expect(getGuardError('fine', 'a\0b')).toMatchObject({
      message: expect.stringMatching(/NUL.*argument 2/),
      status: 1,
    });
    expect(getGuardError(new Variant('tag', '\0')).message).toContain('argument 1');
  });
});
