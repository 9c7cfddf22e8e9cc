import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compile } from '../../../compiler/driver/index.ts';
import { createConsumerProject } from '../../compiler/driver/consumer.ts';
import { executeProcess, createScratchDirectory } from '../../support/processes.ts';
import { compileLibrary } from './library.ts';

const LIBRARY = `
## Says hello. A comment may contain */ and more.
## It may have two lines.
let greet = { |first-name| echo "hello !{upper $first-name}" }
let twice = { |count| $[$count * 2] }
let same = { |value| $value }
let convert = { |f items| map $f $items }
let with-port = { |server| [...$server, port: !{length !{upper $server[name]}}] }
let parse-port = { |text| try { return \`ok !{int !{lower $text}} } { |error| return \`err $error[message] } }
let area = { |shape| case $shape [\`square: { |side| $[$side * $side + 0] }, \`point: { |_| 0 }] }
let size = { |tree| $[1 + !{sum !{map $size $tree[children]}}] }
let repeat = { |item| stream-cons $item { repeat $item } }
let read-json = { from-json }
let totals = { |counts| sum !{values $counts} }
let delete = { |class class| upper $class }
let Command = [\`quoted: 1]
let limits = [retries: 3, largest: 9223372036854775807]
let zones = [east, west]
let machine = uname
return $zones
`;

const CONSUMER = `
import run, { area, Command, convert, delete as remove, greet, limits, parsePort, RalError } from 'LIBRARY';
import { readJson, repeat, same, size, totals, twice, withPort, zones } from 'LIBRARY';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function expectType<Expected>(): <Actual>(value: Actual, ...proof: Same<Actual, Expected> extends true ? [] : [never]) => void;

export async function makeValidCalls(signal: AbortSignal) {
  expectType<string>()(await greet('Ada'));
  expectType<number>()(await twice(2n));
  expectType<bigint>()(await twice.with({ bigint: true }).with({ signal })(2));
  expectType<{ a: number }>()(await same({ a: 1 }));
  expectType<number>()(await same.with({ bigint: true })(1));
  expectType<number[]>()(await convert(async (word) => word.length, ['a']));
  expectType<unknown>()(await readJson());
  expectType<string[]>()(zones);
  expectType<number | bigint>()(limits.largest);
  expectType<number>()(Command['\`quoted']);
  const server = await withPort({ name: 'web', secure: true });
  expectType<number>()(server.port);
  expectType<boolean>()(server.secure);
  const port = await parsePort('80');
  if (port.tag === 'ok') expectType<number>()(port.payload);
  else expectType<string>()(port.payload);
  const stream = await repeat('x');
  const next = stream.tag === 'more' ? await stream.payload.tail() : stream;
  if (next.tag === 'more') expectType<string>()(next.payload.head);
  await area({ tag: 'point' });
  await size({ children: [{ children: [] }] });
  await totals({ a: 1, b: 2n });
  await remove(1, 'x');
  await greet.with({ stdin: process.stdin, stdout: process.stdout, stderr: (text) => text.trim(), env: process.env })('x');
  await greet.with({ grant: { exec: { git: ['status'], sh: 'deny' } }, handlers: { uname: async ([first]) => first } })('x');
  await greet.with({ handlers: { uname() {} } })('x');
  const { status, value, bindings } = await run(['staging']);
  expectType<[number, string[], string]>()([status, value, bindings.machine] as [typeof status, typeof value, typeof bindings.machine]);
  expectType<bigint>()(await (await run.with({ bigint: true })()).bindings.twice(1));
  expectType<bigint>()(await bindings.twice.with({ bigint: true })(1));
  await run().catch((error: unknown) => error instanceof RalError && expectType<number>()(error.status));
}

export async function makeInvalidCalls() {
${[
  'greet(1)',
  'greet()',
  "greet('Ada', { cwd: '/' })",
  "twice('2')",
  'convert((n: number) => n, ["a"])',
  'withPort({ name: 1 })',
  'withPort({})',
  "area({ tag: 'circle' })",
  "area({ tag: 'square' })",
  'size({ children: [1] })',
  "totals({ a: 'one' })",
  '(await readJson()).field',
  "greet.with({ dir: '/' })",
  'greet.with({ handlers: { uname: () => 1 } })',
  'run([1])',
  '(await run()).bindings.missing',
]
  .map((call) => `  // @ts-expect-error\n  await ${call};`)
  .join('\n')}
}
`;

const createConsumerSource = (specifier: string) => CONSUMER.replaceAll('LIBRARY', specifier);

test('tsc --strict accepts well-typed calls and rejects ill-typed ones', async () => {
  const cwd = await createConsumerProject({
    'lib.ral': LIBRARY,
    'module.ts': createConsumerSource('./lib.mjs'),
    'common.cts': createConsumerSource('./lib.cjs'),
    'standalone.ts': createConsumerSource('./standalone-lib.mjs'),
    'direct.ts': createConsumerSource('./lib.ral'),
  });
  for (const command of [
    'build lib.ral --format esm -o lib.mjs',
    'build lib.ral --format cjs -o lib.cjs',
    'build lib.ral --format esm --standalone -o standalone-lib.mjs',
    'types lib.ral',
  ]) {
    expect(await executeProcess('node_modules/.bin/ralc', command.split(' '), { cwd })).toMatchObject({
      status: 0,
    });
  }
  const tsc =
    'node_modules/typescript/bin/tsc --strict --noEmit --types node --lib es2022 --allowArbitraryExtensions';
  const files = 'module.ts common.cts standalone.ts direct.ts';
  const outcomes = await Promise.all(
    ['--module nodenext', '--module preserve --moduleResolution bundler'].map((resolution) =>
      executeProcess(process.execPath, `${tsc} ${resolution} ${files}`.split(' '), { cwd }),
    ),
  );
  for (const { stdout, status } of outcomes) expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('declarations include doc comments and parameter names, and never use `any`', () => {
  const { declarations } = compileLibrary(LIBRARY).output;
  expect(declarations).toContain(`/**
 * Says hello. A comment may contain *\\/ and more.
 * It may have two lines.
 */
export declare const greet: ModuleFunction<
  (firstName: string) => Promise<string>
>;`);
  expect(declarations).not.toMatch(/\bany\b/);
});

test('the value and bindings of a script that may exit are declared optional', () => {
  const { declarations } = compileLibrary('test -e ready ? exit 1\nlet machine = uname\nreturn true').output;
  expect(declarations).toMatch(/ScriptResult<\(boolean\) \| null, Bindings>.*readonly machine\?: string;/s);
});

test('the declaration of an exponentially large shared type has linear size', () => {
  const steps = Array.from({ length: 30 }, (_, n) => `let _t${n + 1} = [a: $_t${n}, b: $_t${n}]`);
  const { output } = compileLibrary(`let _t0 = 1\n${steps.join('\n')}\nlet get-all = { $_t30 }`);
  expect(output.declarations.length).toBeLessThan(50_000);
});

test('a function from a sourced file keeps its doc comment and parameter names', () => {
  const directory = createScratchDirectory({
    'lib.ral': "source 'text.ral'\n",
    'text.ral': '## Loud.\nlet shout = { |words| upper $words }\n',
  });
  expect(compile(join(directory, 'lib.ral')).output.declarations).toContain(
    '/** Loud. */\nexport declare const shout: ModuleFunction<\n  (words: string) =>',
  );
});

test.each([
  ['$[4611686018427387904 / 2 + 1]', 'number | bigint'],
  ['$[$base * $base * $base]', 'number | bigint'],
  ['square $[$base * $base]', 'number | bigint'],
  ["int '9007199254740993'", 'number | bigint'],
  ['[[size: $[-$base * $base * $base]]]', '({ size: number | bigint })[]'],
  ['$[$base * 1024 - 1]', 'number'],
  ['square $base', 'number'],
  ['length [1, 2]', 'number'],
])('the constant %s is declared %s', (expression, type) => {
  const source = `let base = 1048576\nlet square = { |n| $[$n * $n + 0] }\nlet limit = ${expression}`;
  expect(compileLibrary(source).output!.declarations).toContain(`const limit: ${type};`);
});
