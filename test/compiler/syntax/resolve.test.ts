import { describe, expect, test } from 'vitest';
import { applyFix, getDiagnosticCodes, resolveText, showCore } from './show-core.ts';

describe('scopes (§5.1, §5.3)', () => {
  test.each([
    [
      'let x = 1; let f = { $x }; let x = $x; $x',
      "let x = (return 1); def f = {(return $x)}; let x' = (return $x); (return $x')",
    ],
    ['let x = 1; !{ let x = 2 }; $x', "let x = (return 1); (apply {let x' = (return 2)}); (return $x)"],
    ['let map = 1; let ENV = $map; $ENV', 'let map = (return 1); let ENV = (return $map); (return $ENV)'],
    [
      '[$ENV, $ARGS, $STATUS, $CWD, $USER, $NPROC, $SCRIPT]',
      '(return [%ENV, %ARGS, %STATUS, %CWD, %USER, %NPROC, %SCRIPT])',
    ],
  ])('%s', (source, expected) => expect(showCore(source)).toBe(expected));
});

describe('definitions (§5.7)', () => {
  test.each([
    [
      'a definition refers to itself, not to the one that it shadows',
      'let f = {}; let f = { f }',
      "def f = {}; def f' = {(call $f')}",
    ],
    [
      'mutually recursive definitions form one group',
      'let a = { b }; x; let b = { a }',
      'def a = {(call $b)} and b = {(call $a)}; (exec x); <>',
    ],
    [
      'a referenced later definition is hoisted',
      'let a = { b }; b; let b = {}; x',
      'def b = {}; def a = {(call $b)}; (call $b); (exec x)',
    ],
    [
      'a name resolves to the nearest earlier definition',
      'let b = { 1 }; let a = { b }; let b = {}',
      "def b = {(return 1)}; def a = {(call $b)}; def b' = {}",
    ],
    [
      'without an earlier definition, a name resolves to the first later one',
      'let a = { b }; let b = { 1 }; let b = {}; b',
      "def b = {(return 1)}; def a = {(call $b)}; def b' = {}; (call $b')",
    ],
    [
      'a later definition shadows a builtin',
      'let a = { { first } }; let first = {}',
      'def first = {}; def a = {(return {(call $first)})}',
    ],
    [
      'a parameter shadows a later definition',
      'let a = { |b| b }; let b = {}',
      "def a = {|b| (call $b)}; def b' = {}",
    ],
    [
      'other statements reference only earlier bindings',
      'b; let a = [{ b }]; let b = {}',
      '(exec b); let a = (return [{(exec b)}]); def b = {}',
    ],
    [
      'a definition is moved after a value that its dependency reads',
      'let a = { b }; let n = 1; x; let b = { $n }; a',
      'let n = (return 1); def b = {(return $n)}; def a = {(call $b)}; (exec x); (call $a)',
    ],
    [
      'a dependency that reads no later value is not moved after it',
      'let a = { b; c }; c; let n = 1; let b = { $n }; let c = {}',
      'def c = {}; (call $c); let n = (return 1); def b = {(return $n)}; def a = {(call $b); (call $c)}',
    ],
  ])('%s', (_, source, expected) => expect(showCore(source)).toBe(expected));
});

describe('diagnostics', () => {
  test.each([
    ['!{ let local = 1 }; echo $local', ['T0100']],
    ['let f = { $later }; let later = 1', ['T0100']],
    ['let x = $x; echo $y $z', ['T0100', 'T0100', 'T0100']],
    ['case `a 1 [`a: { |v| }]; $v', ['T0100']],
    ['let a = { b }; a; let n = 1; let b = { $n }', ['T0101']],
    ['[$within, $try, $guard, $grant, $audit]', Array(5).fill('T0040')],
    ['alias hi { |_| }; $hi', ['T0041']],
    ['within [handlers: [git: { |_| }]] { $git }', ['T0041']],
    ['$echo', ['T0042']],
    ['let echo = 1; $echo', []],
    ['[007, +5, -0]; [1.10, .5, 5.]', Array(6).fill('W0100')],
    ['[0, -1, 2.0, 0.05, 1.0e6]; $[007 + 1.10]; echo 007 > 1.10', []],
    ['[a: 1, b: 2, a: 3]', ['W0101']],
  ])('%s', (source, codes) => expect(getDiagnosticCodes(source)).toEqual(codes));

  test.each([
    ['let colour = 1; $color', '$colour'],
    ['let out-dir = 1; $out_dir', '$out-dir'],
    ['let name = 1; $(nmae)', '$(name)'],
    ['$lenght', '$length'],
    ['$args', '$ARGS'],
    ['$PATH', '$ENV[PATH]'],
    ['return 0644', "return '0644'"],
  ])('%s is fixed to %s', (source, expectedSuffix) => {
    expect(applyFix(resolveText(source).diagnostics[0]).slice(-expectedSuffix.length)).toBe(expectedSuffix);
  });

  test('a hyphen that continues a name gets a hint', () => {
    expect(resolveText('let base = 1; "$base-name"').diagnostics[0].hint).toContain('"$(base)-name"');
  });

  test('`$SCRIPT` needs a file, which a module has', () => {
    const options = { anonymous: true, files: { 'm.ral': '$SCRIPT' } };
    expect(getDiagnosticCodes('$SCRIPT', options)).toEqual(['P0001']);
    expect(getDiagnosticCodes('use m.ral', options)).toEqual([]);
  });
});

describe('modules (§10.3 to §10.5)', () => {
  const files = {
    'lib/a.ral': 'let b = use ../b.ral; let _x = 1; let b = 2',
    'b.ral': 'let n = 1',
    'reads.ral': 'let y = $x',
    'loop.ral': 'source loop.ral; let after = 1',
    'ring.ral': 'let again = use ring.ral',
    'broken.ral': 'a && b',
  };

  test('a used file is resolved once, after those that it uses', () => {
    const { entry, used } = resolveText('use lib/a.ral; use ./b.ral', { files }).program;
    expect(used.map(({ location }) => location)).toEqual(['lib/../b.ral', 'lib/a.ral']);
    expect(entry.body.statements[1].module).toBe(used[0]);
    expect(used[1].bindings.map(({ name }) => name)).toEqual(['_x', 'b']);
  });

  test('a cycle of `use` is a reference', () => {
    const [ring] = resolveText('use ring.ral', { files }).program.used;
    expect(ring.body.statements[0].value.computation.module).toBe(ring);
  });

  test('an error is reported once, against its own file', () => {
    const getErrorLocations = (source) =>
      resolveText(source, { files }).diagnostics.map(({ code, span }) => [code, span.file.path]);
    expect(getErrorLocations('let x = 1; use reads.ral')).toEqual([['T0100', 'reads.ral']]);
    expect(getErrorLocations('source reads.ral; source reads.ral')).toEqual([['T0100', 'reads.ral']]);
    expect(getErrorLocations('$nothing; use broken.ral')).toEqual([['P0001', 'broken.ral']]);
  });

  test.each([
    [
      'let x = 1; source reads.ral; $y',
      "let x = (return 1); (source <reads.ral> <let y = (return $x)> y->y'); (return $y')",
    ],
    ['let r = source b.ral; $n', "let r = (source <b.ral> <let n = (return 1)> n->n'); (return $n')"],
    ['!{ source b.ral }; n', "(apply {(source <b.ral> <let n = (return 1)> n->n')}); (exec n)"],
    ['use absent.ral; use $CWD; map $use []', "(use 'absent.ral'); (use %CWD); (call @map @use [])"],
    [
      'let x = 1; source $CWD; let y = 2; [$x, $y, $z, $CWD]',
      'let x = (return 1); (source %CWD sourced); let y = (return 2); (return [(sourced x sourced $x), $y, (sourced z sourced), (sourced CWD sourced %CWD)])',
    ],
    [
      'source $CWD; source $CWD; f 1 007; id 1; ^f; ./f',
      "(source %CWD sourced); (source (sourced CWD sourced %CWD) sourced'); (sourced f sourced' sourced (exec f 1 '007')); (sourced id sourced' sourced (call @id 1)); (exec f); (exec path:./f)",
    ],
    [
      'source loop.ral; $z',
      "(source <loop.ral> <(source 'loop.ral' sourced); let after = (return 1)> sourced->sourced' after->after'); (return (sourced z sourced'))",
    ],
  ])('%s', (source, expected) => expect(showCore(source, { files })).toBe(expected));

  test('a `source` sees only the bindings that are initialized when it runs', () => {
    const { entry } = resolveText('let x = 1; let a = { b }; let y = 2; let b = { source $CWD }', {
      files,
    }).program;
    const load = entry.body.statements[1].members[0].thunk.body.statements[0];
    expect(load.getVisibleBindings().map(({ binder }) => binder.name)).toEqual(['x', 'b']);
  });

  test('a file sourced at run time inherits the names that it reads', () => {
    const { program, diagnostics } = resolveText('f $x', { inherited: ['x', 'unused', 'f'] });
    expect(diagnostics).toEqual([]);
    expect(program.inherited.map(({ name }) => name)).toEqual(['x', 'f']);
  });
});
