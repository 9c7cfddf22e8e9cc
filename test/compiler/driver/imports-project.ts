/** A project with ral packages, npm packages and JavaScript files, in the layouts of npm and pnpm. */
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createScratchDirectory, ROOT } from '../../support/processes.ts';

type Files = Record<string, string>;

export function createPackageFiles(root: string, manifest: object, files: Files): Files {
  return Object.fromEntries(
    Object.entries({ 'package.json': JSON.stringify(manifest), ...files }).map(([name, text]) => [
      `${root}/${name}`,
      text,
    ]),
  );
}

const PNPM_STORE = 'node_modules/.pnpm/@acme+utils@2.0.0/node_modules';

const FILES: Files = {
  'package.json': '{ "type": "module" }',
  ...createPackageFiles(
    'node_modules/common',
    { version: '1.2.3', main: 'main.js', module: 'absent.js' },
    {
      'main.js': `const { sep } = require('path');
module.exports = { prefix: '<', wrap(text) { return this.prefix + text + sep; }, ['com' + 'puted']: 7 };`,
      'lib/double.js': 'module.exports = (n) => n * 2;',
    },
  ),
  ...createPackageFiles(
    'node_modules/transpiled',
    {},
    { 'index.js': "exports.__esModule = true; exports.default = () => 'default'; exports.named = 'named';" },
  ),
  ...createPackageFiles(
    'node_modules/modern',
    { type: 'module', version: '4.0.0', exports: { import: './index.js' } },
    {
      'index.js': "export * from './shout.js';",
      'shout.js': 'export const shout = async (text) => text.toUpperCase();',
    },
  ),
  // Only the ral library can resolve these two, and `common` is another version than the project's.
  ...createPackageFiles(`${PNPM_STORE}/common`, { version: '9.0.0' }, { 'index.js': 'exports.major = 9;' }),
  ...createPackageFiles(
    `${PNPM_STORE}/greetings`,
    { exports: { './english': { ral: './english.ral' } } },
    { 'english.ral': "let word = 'hello'" },
  ),
  ...createPackageFiles(
    `${PNPM_STORE}/@acme/utils`,
    { exports: { import: './index.js', ral: './index.ral' } },
    {
      'index.js': '',
      'index.ral': `let _english = use 'greetings/english'
let [major: _major]: [major: Int] = use 'npm:common'
let greet = { |name| return "$_english[word] $name $_major" }`,
    },
  ),
  'state.mjs': 'let count = 0; export const increment = () => ++count;',
  'legacy.cjs': "exports.getName = () => require('node:path').basename(__filename);",
  'src/format.ts': "export enum Style { Plain = 'plain' }",
  'src/templates.ts': `import { basename } from 'node:path';
import common from 'common';
import { Style } from './format';
import { increment } from '../state.mjs';
export interface Page { name: string }
export const render = ({ name }: Page): string => [name, Style.Plain, common.computed, increment()].join('-');
export const fileName: string = basename(import.meta.url);`,
  'lib.ral': `let utils = use '@acme/utils'
let common: [wrap: {String -> String}, computed: Int, absent: Int = 5] = use 'npm:common'
let double: {Int -> Int} = use 'npm:common/lib/double'
let transpiled: [default: {String}, named: String] = use 'npm:transpiled'
let [shout: shout]: [shout: {String -> String}] = use 'npm:modern'
let [render: render]: [render: {[name: String] -> String}] = use './src/templates.ts'
let [increment: increment]: [increment: {Int}] = use './state.mjs'
let [getName: get-name]: [getName: {String}] = use './legacy.cjs'
let [join: join]: [join: {String -> String -> String}] = use 'node:path'
let describe = {
  echo !{$utils[greet] ada} !{$common[wrap] a} $common[computed] $common[absent] !{double 21}
  echo !$transpiled[default] $transpiled[named] !{shout b} !{render [name: c]} !{increment} !{get-name} !{join d e}
}
`,
  'main.ral': "source 'lib.ral'\ndescribe\n",
};

/** The output of `main.ral`, and of `describe` in `lib.ral`. */
export const DESCRIPTION = 'hello ada 9 <a/ 7 5 42\ndefault named B c-plain-7-1 2 legacy.cjs d/e\n';

export function createImportsProject(files: Files = {}, registerCleanup = onTestFinished): string {
  const directory = createScratchDirectory({ ...FILES, ...files }, registerCleanup);
  const links = { ralc: ROOT, '@acme/utils': join(directory, PNPM_STORE, '@acme/utils') };
  for (const [name, target] of Object.entries(links)) {
    const path = join(directory, 'node_modules', name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
  return directory;
}
