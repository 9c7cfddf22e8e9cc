import { parse } from 'acorn';
import { expect, test } from 'vitest';
import { findStaticExports } from '../../../compiler/driver/imports/static-exports.ts';

function listNames(code: string, sourceType: 'module' | 'commonjs') {
  return findStaticExports(parse(code, { ecmaVersion: 'latest', sourceType }), false)?.names.toSorted();
}

test.each([
  ['export const a = 1, { b, c: [d = 1, , ...e], ...f } = {};', ['a', 'b', 'd', 'e', 'f']],
  ['export function a() {} export class b {} export default 1;', ['a', 'b', 'default']],
  ["const x = 1; export { x as a, x as 'b-c' }; export * as d from 'm';", ['a', 'b-c', 'd']],
])('the ES module `%s` exports %j', (code, expected) => {
  expect(listNames(code, 'module')).toEqual(expected);
});

test.each([
  ["exports.a = exports['b'] = 1; module.exports.c = 2;", ['a', 'b', 'c']],
  ["module.exports = { a, 'b': 1, c() { return this; }, get d() {} };", ['a', 'b', 'c', 'd']],
  ["Object.defineProperty(exports, 'a', { value: other.exports });", ['a']],
  ['function install() { exports.a = { module: 1 }; }', ['a']],
])('the CommonJS module `%s` exports %j', (code, expected) => {
  expect(listNames(code, 'commonjs')).toEqual([...expected, 'default'].sort());
});

test.each([
  'exports[name] = 1;',
  'Object.assign(exports, other);',
  'Object.assign(module.exports, other);',
  'const alias = module.exports = {};',
  'module.exports = { ...other };',
  'module.exports = { [name]: 1 };',
  'module.exports = { __proto__: other };',
  'module.exports = other;',
  "module.exports = require('./other');",
  'const alias = { exports };',
  'install(module);',
  '(() => { this.a = 1; })();',
  'arguments[0].a = 1;',
  "eval('exports.a = 1');",
])('the exports of `%s` are unknown', (code) => {
  expect(listNames(code, 'commonjs')).toBeUndefined();
});
