import { describe, expect, test } from 'vitest';
import { testAccepted, checkSource, getSpanText, testDiagnosticCodes } from './support.ts';

const testRejected = (sources: string[], options = {}) =>
  testDiagnosticCodes(
    sources.map((source) => [source, 'T0057']),
    options,
  );

describe('a concrete shape', () => {
  test.each([
    ['cat [1]', '[Int]', 'cat', '`cat ...$xs`'],
    ['cat []', '[a]', 'cat', '`cat ...$xs`'],
    ['let limits = [cpu: 2]; nice $limits', '[cpu: Int]', 'nice', '`nice $m[name]`'],
    ['^length [:]', 'Map a', 'length', '`length !{to-json $m}`'],
    ['./run { 1 }', '{Int}', './run', '`./run !{!$b}`'],
    ['~/run $upper', '{String -> String}', '~/run', '`~/run !{!$b}`'],
    ['cat !{spawn { 1 }}', 'Handle Int', 'cat', 'await'],
    ['cat !{from-bytes}', 'Bytes', 'cat', '`to-bytes $b | cat`'],
    ['cat $ARGS', '[String]', 'cat', '`cat ...$xs`'],
    ['let e = $ENV; FOUND $e', 'Map String', 'FOUND', '`FOUND $m[name]`'],
  ])('%s', (source, type, command, hint) => {
    expect(checkSource(source).diagnostics).toMatchObject([
      {
        code: 'T0057',
        message: `cannot pass ${type} to external command '${command}'`,
        hint: expect.stringContaining(hint),
      },
    ]);
  });

  test('is reported on each argument that has it', () => {
    expect(checkSource('if false { cat [1] ok [a: 1] }').diagnostics.map(getSpanText)).toEqual([
      '[1]',
      '[a: 1]',
    ]);
  });

  testRejected([
    'let pack = { |files| tar -c $files; reverse $files }',
    'let pack = { |files| let newest = last $files; tar -c $files }',
    'let copy = { |paths| cp $paths $paths[1] }',
    'let link = { |targets| ln $targets ...$targets }',
    'for [[1]] { |xs| cat $xs }',
    'echo a | cat [1]',
  ]);
});

describe('accepted arguments', () => {
  testAccepted([
    'cat unit true 1 2.5 text `ok [1, 2]',
    'let v = `blob { 1 }; cat $v',
    'let create = { |path| touch $path }; create [size: 0]',
    'cat !{from-json} $ARGS[0] $ENV[HOME] $STATUS',
    'let batches = [[a.log]]; gzip ...$batches ...$ARGS',
    'echo [a: 1] { 1 }; ^echo [1]',
  ]);
  testDiagnosticCodes([['let n = 1; cat ...$n', 'T0010']]);
});

describe('a call that a handler may intercept is checked at run time', () => {
  const GIT = '[handlers: [git: { |a| echo }]]';
  testAccepted([
    `within ${GIT} { git [1]; ^git [1] }`,
    'within [handler: { |n a| echo }] { git [1] }',
    'let h = { |a| echo }; within [handlers: [git: $h]] { git [1] }',
    'let hs = [git: { |a| echo }]; within [handlers: $hs] { git [1] }',
    'let hs = [git: { |a| echo }]; within [handlers: [...$hs, cat: { |a| echo }]] { git [1] }',
    `let options = ${GIT}; within $options { git [1] }`,
    `let options = ${GIT}; within [...$options, dir: d] { git [1] }`,
    'alias git { |a| echo }; git [1]',
    'if true { alias git { |a| echo } }; git [1]',
    'let mock = { |_| alias git { |a| echo } }; mock unit; git [1]',
    'let f = { git [1] }; alias git { |a| echo }; f',
    'let define = $alias; define git { |a| echo }; git [1]',
    'cd d ? alias git { |a| echo }; git [1]',
    'source $ARGS[0]; git [1]; ^git [1]',
    'let f = { git [1] }; source $ARGS[0]',
    'for [false, true] { |again| if $again { git [1] }; alias git { |args| echo } }',
    'let f = { git [1] }; for [false, true] { |again| if $again { f }; alias git { |args| echo } }',
    'let m = use $ARGS[0]; $m[mocked] { git [1] }',
    `let f = { git [1] }; within ${GIT} { f }`,
    `let f = { git [1] }; let g = { f }; within ${GIT} $g`,
    `let f = { |v| git [1] }; within ${GIT} { each $f [1] }`,
    `let f = { |a b| git [1] }; let g = f 1; within ${GIT} { g 2 }`,
    `let mocked = { |b| within ${GIT} $b }; mocked { git [1] }`,
    `let tasks = [{ git [1] }]; within ${GIT} $tasks[0]`,
    `let later = each { |v| git [1] }; within ${GIT} { later [1] }`,
    `let b = fold { |b _| $b } { git [1] } [1]; within ${GIT} $b`,
    `within ${GIT} { within [handlers: [git: { |a| git $a }]] { git } }`,
    `within [handlers: [cat: { |a| git $a }]] { within ${GIT} { cat } }`,
  ]);
  testAccepted(['git [1]'], { openHandlers: true });

  testRejected([
    `within ${GIT} { cat [1] }`,
    `within ${GIT} {}; git [1]`,
    'within [dir: d, env: [A: 1]] { git [1] }',
    'within [handler: { |n a| echo }] { /usr/bin/git [1] }',
    '/bin/echo [1]',
    'git [1]; alias git { |a| echo }',
    'git [1]; source $ARGS[0]',
    'let m = use $ARGS[0]; git [1]',
    'alias git { |args| git $args }',
    'within [handlers: [git: { |args| git $args }]] { git }',
    'within [handlers: [git: { |a| cat $a }, cat: { |a| echo }]] { git }',
    'within [handler: { |n a| cat [1] }] { git }',
    `within ${GIT} {}; if true { git [1] }`,
    `within ${GIT} {}; case !{\`a} [\`a: { |_| git [1] }]`,
    `within ${GIT} {}; try { git [1] } { |_| }`,
    `within ${GIT} {}; guard {} { git [1] }`,
    `within ${GIT} {}; audit { git [1] }`,
    `within ${GIT} {}; echo !{git [1]}`,
    `within ${GIT} {}; for [1] { |_| git [1] }`,
    'git [1]; for [1] { |_| alias git { |args| echo } }',
    `within ${GIT} {}; let f = { git [1]; f }; f`,
  ]);
  testRejected(['/usr/bin/git [1]'], { openHandlers: true });
});

test.each([
  ['alias ll { |a| ls ...$a }; ll', ['ll']],
  ['let f = { tool }; within [handlers: [tool: { |a| echo }]] { f }', ['tool']],
  ['ll; alias ll { |a| ls }', []],
  ['within [handlers: [git: { |a| git ...$a }]] { git }', []],
  ['within [handler: { |n a| echo }] { git }', []],
])('the handled commands of %s', (source, names) => {
  expect(checkSource(source).getHandledCommands()).toEqual(names);
});

describe('hidden shapes', () => {
  const options = { hiddenShapes: true };

  test('the warning shows the call and the external command', () => {
    const { diagnostics } = checkSource(
      'let create = { |path| touch $path }\ncreate [1]\ncreate fine',
      options,
    );
    expect(diagnostics).toMatchObject([
      { severity: 'warning', code: 'W0120', message: "cannot pass [Int] to external command 'touch'" },
    ]);
    expect([getSpanText(diagnostics[0]), getSpanText(diagnostics[0].related[0])]).toEqual([
      'create [1]',
      '$path',
    ]);
  });

  const SHOW = 'let show = { |revision| git show $revision }; ';
  testDiagnosticCodes(
    [
      [`${SHOW}show [1]; show [a: 1]; show 1`, 'W0120 W0120'],
      [`${SHOW}let relay = { |w| show $w }; relay {}`, 'W0120'],
      [`${SHOW}each $show [[1]]`, 'W0120'],
      [`${SHOW}show $ARGS`, 'W0120'],
      [`${SHOW}show !{from-json}`, ''],
      ['let show = { |r| cat $r[path] }; show [path: [1], other: 1]; show [path: a, other: [1]]', 'W0120'],
      ['let show = { |v| echo $v }; show [1]', ''],
      ['let f = { git [1] }; within [handlers: [git: { |a| echo }]] { f }', 'W0121'],
      ['within [handlers: [git: { |a| echo }]] { git [1] }', ''],
      ['cat [1]', 'T0057'],
    ],
    options,
  );
  testDiagnosticCodes([['let m = use lib.ral; $m[show] [1]', 'W0120']], {
    ...options,
    modules: { 'lib.ral': SHOW },
  });
});
