import { createTextCase } from '../text-cases.js';

/** The builtins pad to a number of code points, but `padStart` and `padEnd` count UTF-16 units. */
const PADDING_OPTIONS = {
  imports: 'const countSurrogatePairs = (s) => (/[\\ud800-\\udbff]/.test(s) ? s.length - [...s].length : 0);',
};

export default [
  createTextCase('trim', 'trim " $s "', '` ${s} `.trim()'),
  createTextCase('trim-start', 'trim-start " $s "', '` ${s} `.trimStart()'),
  createTextCase('trim-end', 'trim-end " $s "', '` ${s} `.trimEnd()'),
  createTextCase('starts-with', "starts-with 'src/1' $s", "s.startsWith('src/1')"),
  createTextCase('ends-with', "ends-with '.ts' $s", "s.endsWith('.ts')"),
  createTextCase('string-contains', "string-contains '77' $s", "s.includes('77')"),
  createTextCase('strip-prefix', "strip-prefix 'src/' $s", "s.startsWith('src/') ? s.slice(4) : s"),
  createTextCase('strip-suffix', "strip-suffix '.ts' $s", "s.endsWith('.ts') ? s.slice(0, -3) : s"),
  createTextCase('string-split', "last !{string-split '/' $s}", "s.split('/').at(-1)"),
  createTextCase('string-replace-all', "string-replace-all '/' '--' $s", "s.replaceAll('/', '--')"),
  createTextCase('pad-left', 'pad-left 30 $s', 's.padStart(30 + countSurrogatePairs(s))', PADDING_OPTIONS),
  createTextCase('pad-right', 'pad-right 30 $s', 's.padEnd(30 + countSurrogatePairs(s))', PADDING_OPTIONS),
  createTextCase(
    're-find-groups',
    "last !{re-find-groups '([0-9]+)/([a-z]+)' $s}",
    '/([0-9]+)\\/([a-z]+)/.exec(s)[2]',
  ),
  createTextCase('re-escape', 're-escape $s', "s.replace(/[\\\\.+*?()|[\\]{}^$]/g, '\\\\$&')"),
  createTextCase('escape-glob', 'escape-glob "*$s"', "`*${s}`.replace(/[*?[{]/g, '[$&]')"),
];
