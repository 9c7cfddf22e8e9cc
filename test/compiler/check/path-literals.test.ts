import { expect, test } from 'vitest';
import { resolveNames } from '../../../compiler/check/resolve/index.ts';

function listWarnedLiterals(text: string): string[] {
  const { diagnostics } = resolveNames({ path: 'main.ral', text });
  return diagnostics.map(({ code, span }) => `${code} ${text.slice(span.start, span.end)}`);
}

test.each([
  ["let p = 'xdg:config/f'; echo x > $p", "'xdg:config/f'"],
  [`let d = '~/d'; let p = "$d/f"; exists $p`, "'~/d'"],
  ["let load = { |p| from-json < $p }; load '~/a.json'", "'~/a.json'"],
  ["for [a, '~/b'] { |p| list-dir $p }", "'~/b'"],
  ["let config = [log: '~/log', remote: '~/app']; echo x >> $config[log]", "'~/log'"],
  ["let options = [dir: '~/x']; within $options { ls }", "'~/x'"],
])('%s warns that the prefix is not expanded', (text, literal) => {
  expect(listWarnedLiterals(text)).toEqual([`W0105 ${literal}`]);
});

test.each([
  "let p = expand-home '~/f'; exists $p",
  "let p = '~/f'; exists !{expand-home $p}",
  'let p = ~/f; exists $p',
  "let remote = '~/app'; ssh host ls $remote",
  "filter $exists ['~/a']",
  'let walk = { |p| if !{is-dir $p} { walk "$p/a" } }; walk .',
])('%s has no warning', (text) => {
  expect(listWarnedLiterals(text)).toEqual([]);
});
