import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { isTextKind } from '../../../compiler/check/gate/text-operands.ts';
import { build } from '../../../compiler/driver/index.ts';
import { SHAPES, type TypeConstructor } from '../../../compiler/shapes/table.ts';
import { createScratchDirectory } from '../../support/processes.ts';

/** JavaScript expressions for the values of each constructor. `lib` is the module. */
const SAMPLES: Record<TypeConstructor, string[]> = {
  Unit: ['null'],
  Bool: ['true'],
  Int: ['1', '2n'],
  Float: ['1.5'],
  String: ["'a'"],
  Bytes: ['new Uint8Array(1)'],
  List: ["['a']", '[]'],
  Map: ["Object.fromEntries([['a', 1]])"],
  Record: ["{ name: 'a' }", '{}'],
  Variant: ["{ tag: 'ok' }", "{ tag: 'ok', payload: [1] }"],
  Thunk: ['() => 1'],
  Handle: ['await lib.start()'],
};

/** Each route by which a value reaches `SINK`: a ral function, and its JavaScript arguments around `VALUE`. */
const ROUTES = [
  ['parameter', '{ |v| SINK $v }', 'VALUE'],
  ['returned', '{ |v| SINK $v; return $v }', 'VALUE'],
  ['alias', '$_SINK-alias', 'VALUE'],
  ['local', '{ |v| let copy = $v; let run = { |w| SINK $w }; run $copy }', 'VALUE'],
  ['field', '{ |r| SINK $r[path] }', '{ path: VALUE }'],
  ['pattern', '{ |[path: p]| SINK $p }', '{ path: VALUE }'],
  ['element', '{ |items| for $items { |item| SINK $item } }', '[VALUE]'],
  ['entry', '{ |m| each $SINK !{values $m} }', '{ key: VALUE }'],
  ['payload', '{ |v| case $v [`file: { |p| SINK $p }] }', "{ tag: 'file', payload: VALUE }"],
  ['callback', '{ |f| SINK !{$f 1} }', 'async () => (VALUE)'],
  ['member', '{ |v| $_module[SINK] $v }', 'VALUE'],
  ['destructured', '{ |v| _used-SINK $v }', 'VALUE'],
  ['annotated', '$_SINK-even', 'VALUE, 1'],
];

const SINKS = `
let command = { |v| /bin/echo $v }
let text = { |v| return "<$v>" }
`;

const defineRoutes = (sink: string): string =>
  [
    'let [SINK: _used-SINK] = use "sinks.ral"',
    'let _SINK-alias = $SINK',
    'let _SINK-even: {a -> Int -> Unit} = { |v n| if $[$n > 0] { _SINK-odd $v $n } }',
    'let _SINK-odd: {a -> Int -> Unit} = { |v n| let _ = SINK $v; _SINK-even $v 0 }',
    ...ROUTES.map(([name, definition]) => `let SINK-${name} = ${definition}`),
  ]
    .join('\n')
    .replaceAll('SINK', sink);

const LIBRARY = `
source 'sinks.ral'
let _module = use 'sinks.ral'
${defineRoutes('command')}
${defineRoutes('text')}
let spread = { |items| /bin/echo ...$items }
let argv = { |first items| run-command $items }
let redirect = { |path| echo text > $path }
let variable = { |v| within [env: [NAME: $v]] { /bin/true } }
let computed-variable = { |name v| within [env: [$name: $v]] { /bin/true } }
let start = { spawn { 1 } }
let guarded = { |v| if !{equal $v unit} { echo none } else { /bin/echo $v } }
let show = { |v| echo $v }
let handled = { |v| within [handlers: [tool: { |args| echo ...$args }]] { tool $v } }
let divide = { |a b| $[$a / $b] }
let negate = { |n| $[-$n] }
let limited = { |seconds| with-timeout $seconds { 1 } }
let or-default = { |default option| option-or $default $option }
let describe: {[owner: Option String] -> Option Int -> String} = { |r n| option-or nobody $r[owner] }
let setting = { |default| let config = from-json; get $config key $default }
`;

interface Call {
  readonly source: string;
  readonly isAccepted: boolean;
}

const SHAPE_CALLS = SHAPES.flatMap(({ types, hint }) =>
  types.flatMap((type) =>
    SAMPLES[type].flatMap((sample): Call[] => {
      const isArgument = hint === undefined;
      const isText = isArgument && isTextKind(type);
      const createCall = (name: string, args: string, isAccepted: boolean): Call => ({
        source: `lib.${name}(${args.replace('VALUE', sample)})`,
        isAccepted,
      });
      return [
        ...ROUTES.flatMap(([route, , args]) => {
          const suffix = route[0].toUpperCase() + route.slice(1);
          return [
            createCall(`command${suffix}`, args, isArgument),
            createCall(`text${suffix}`, args, isText),
          ];
        }),
        createCall('spread', '[VALUE]', isArgument),
        createCall('redirect', 'VALUE', isText),
        createCall('variable', 'VALUE', isText),
        createCall('computedVariable', "'NAME', VALUE", isText),
        createCall('guarded', 'VALUE', isArgument || type === 'Unit'),
        createCall('show', 'VALUE', true),
        createCall('handled', 'VALUE', true),
        createCall('negate', 'VALUE', type === 'Int' || type === 'Float'),
      ];
    }),
  ),
);

const OTHER_CALLS: Call[] = [
  ...[
    "lib.argv(0, ['/bin/echo', 1])",
    "(await lib.commandReturned('a')).length",
    "(await lib.commandReturned.result('a')).value?.length",
    '(await lib.divide(7, 2)).toFixed()',
    '(await lib.orDefault(0, 1)).toFixed()',
    '(await lib.orDefault(0, null)).toFixed()',
    '(await lib.orDefault(0)).toFixed()',
    "(await lib.orDefault(0, { tag: 'just', payload: 1 })).toFixed()",
    "(await lib.orDefault(0, { tag: 'none' })).toFixed()",
    'lib.limited(0.5)',
    'lib.describe({})',
    "lib.describe({ owner: 'a' }, 1)",
    "lib.describe({ owner: { tag: 'just', payload: 'a' } }, { tag: 'none' })",
  ].map((source) => ({ source, isAccepted: true })),
  ...[
    "lib.argv(0, ['/bin/echo', null])",
    'lib.commandParameter(undefined)',
    'lib.commandParameter(new Date())',
    'lib.commandParameter.lines([])',
    'lib.commandReturned.result(null)',
    "lib.divide('7', '2')",
    "lib.limited('1')",
    "lib.orDefault(0, 'one')",
    'lib.describe({ owner: 1 })',
    '(await lib.setting(80)).toFixed()',
  ].map((source) => ({ source, isAccepted: false })),
];

/** Returns the directory of `lib.mjs` and its declarations. */
async function buildLibrary(): Promise<string> {
  const directory = createScratchDirectory({ 'lib.ral': LIBRARY, 'sinks.ral': SINKS });
  const { diagnostics } = await build(join(directory, 'lib.ral'), { format: 'esm', standalone: true });
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  return directory;
}

test('tsc accepts each word and refuses each rejected shape, by every route', async () => {
  const directory = await buildLibrary();
  const calls = [...SHAPE_CALLS, ...OTHER_CALLS];
  const path = join(directory, 'calls.mts');
  writeFileSync(
    path,
    [...calls.map(({ source }) => `${source};`), "import * as lib from './lib.mjs';"].join('\n'),
  );
  const program = ts.createProgram([path], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    lib: ['lib.es2022.d.ts', 'lib.dom.d.ts'],
    types: [],
  });
  expect(program.getSemanticDiagnostics(program.getSourceFile(join(directory, 'lib.d.mts')))).toEqual([]);
  const file = program.getSourceFile(path)!;
  const errorLines = new Set(
    program.getSemanticDiagnostics(file).map(({ start }) => file.getLineAndCharacterOfPosition(start!).line),
  );
  expect(calls.filter(({ isAccepted }, line) => isAccepted === errorLines.has(line))).toEqual([]);
});

test('the runtime accepts exactly the calls that tsc does', async () => {
  const directory = await buildLibrary();
  const lib = await import(join(directory, 'lib.mjs'));
  const options = { cwd: directory, stdout: () => {} };
  const configured = Object.fromEntries(
    Object.entries(lib).map(([name, exported]) => [name, exported.with?.(options)]),
  );
  const AsyncFunction = (async () => {}).constructor;
  const disagreements = [];
  for (const { source, isAccepted } of SHAPE_CALLS) {
    const error = await AsyncFunction('lib', `await ${source}`)(configured).catch(String);
    if (isAccepted !== (error === undefined)) disagreements.push({ source, error });
  }
  expect(disagreements).toEqual([]);
});
