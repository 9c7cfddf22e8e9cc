import { describe, expect, test } from 'vitest';
import { resolveText, showCore } from './show-core.ts';

const PRELUDE = 'let [a, b, c, a-b] = $ARGS\n';

/** Each row is a program, which may read `a`, `b`, `c` and `a-b`, and its expected core form. */
function describePrograms(title: string, rows: string[][]) {
  describe(title, () => {
    test.each(rows)('%j', (source, expected) => {
      expect(showCore(PRELUDE + source).replace(/^.*?%ARGS\)(; )?/, '')).toBe(expected);
    });
  });
}

function describeValues(title: string, rows: string[][]) {
  describePrograms(
    title,
    rows.map(([source, expected]) => [`return ${source}`, `(return ${expected})`]),
  );
}

describePrograms('statements (§3, §3.1)', [
  ['', ''],
  ['\n;;\n ; \n', ''],
  ['x\ny; z', '(exec x); (exec y); (exec z)'],
  ['x\t1  2;', "(exec x '1' '2')"],
  ['x\r\ny\rz', '(exec x); (exec y); (exec z)'],
  ['x \\\ny', "(exec x 'y')"],
  ['x \\ # why\n  # z \\\n  y \\  \n  w', "(exec x 'y' 'w')"],
  ['x a\\\ny', "(exec x 'a\\'); (exec y)"],
  ['x \\ y', "(exec x '\\' 'y')"],
  ['x\n  y', '(exec x); (exec y)'],
]);

describePrograms('comments (§3.2)', [
  ['# all\nx # the rest', '(exec x)'],
  ['x github:acme/cli#v2', "(exec x 'github:acme/cli#v2')"],
  ["x #'o'clock'# # it's over", "(exec x 'o'clock')"],
  ["x\n#'text'#", "(exec x); (return 'text')"],
  ['x [1, # one ]\n 2]', '(exec x [1, 2])'],
  ['x { # }\n y }', '(exec x {(exec y)})'],
  ['x $a#note', '(exec x $a)'],
]);

describePrograms('continuation (§3.3)', [
  ['x\n| y |\n  z', '(| (exec x) (exec y) (exec z))'],
  ['x\n\n# note\n|\n\n# note\ny', '(| (exec x) (exec y))'],
  ['x\n? y', '(? (exec x) (exec y))'],
  ['x # note\n  # more\n  ? y', '(? (exec x) (exec y))'],
  ['let r =\n  x', 'let r = (exec x)'],
  ['if\n $a\n { x }\nelsif\n $b\n { y }\n\n  else\n { z }', '(if $a <(exec x)> $b <(exec y)> <(exec z)>)'],
  ['if $a { x }\n{ y }', '(if $a <(exec x)>); (return {(exec y)})'],
  ['if $a { x }\nelsewhere', '(if $a <(exec x)>); (exec elsewhere)'],
  ['case\n $a\n [`x: { |v| },\n `y: { |_| },\n]', '(case $a (x v <>) (y _ <>))'],
  ['return\n42', '(return unit); (return 42)'],
]);

describePrograms('delimiters (§3.4)', [
  ['return [r: {\n x\n y\n}]', '(return map[r: {(exec x); (exec y)}])'],
  ['x $a[k] $a [k]', "(exec x (index $a 'k') $a ['k'])"],
  ['if $a{x}else{y}', '(if $a <(exec x)> <(exec y)>)'],
  ['try {x}{|e|y}', '(try {(exec x)} {|e| (exec y)})'],
]);

describePrograms('words (§3.5)', [
  [
    'x --only=lint,test db:/backup a?b a&b a...b',
    "(exec x '--only=lint,test' 'db:/backup' 'a?b' 'a&b' 'a...b')",
  ],
  ['x CORP\\kim .env *.c % @ = é😀', "(exec x 'CORP\\kim' '.env' '*.c' '%' '@' '=' 'é😀')"],
  ['x [--depth=2:9,/opt, x.y, a:1]', "(exec x ['--depth=2:9', '/opt', 'x.y', 'a:1'])"],
  ['x != >= <= == , :x', "(exec x '!=' '>=' '<=' '==' ',' ':x')"],
  ['x if let else true', "(exec x 'if' 'let' 'else' 'true')"],
  ['x HEAD~1 ~ ~/p ~u/p', "(exec x 'HEAD~1' ~ ~/p ~u/p)"],
  ['x 007 1.10 unit +5 > 08', "(exec x '007' '1.10' 'unit' '+5' (write:1 '08'))"],
]);

describePrograms('stages (§3.7)', [
  ['x | y ? z | w', '(? (| (exec x) (exec y)) (| (exec z) (exec w)))'],
  ['x | y &', '(apply @spawn {(| (exec x) (exec y))})'],
  ['x & ? y &', '(? (apply @spawn {(exec x)}) (apply @spawn {(exec y)}))'],
  ['let h = x ? y &', 'let h = (apply @spawn {(? (exec x) (exec y))})'],
  ['x | if $a { y } | return', '(| (exec x) (if $a <(exec y)>) (return unit))'],
  ['if $a $b else { |v| }', '(if $a (apply $b) (apply {|v| }))'],
  ['case $a [`ok: $b]', '(case $a (ok payload (apply $b $payload)))'],
  ['guard $a $b > f', "(guard $a $b (write:1 'f'))"],
  ['within [dir: d] $a; grant $a $b; audit $a', "(within map[dir: 'd'] $a); (grant $a $b); (audit $a)"],
]);

describeValues('scalars (§4.1)', [
  ['[unit, true, false, 42, -7, 3.14, 1.0e6, 2.5E-1]', '[unit, true, false, 42, -7, 3.14f, 1000000f, 0.25f]'],
  [
    '[hello, 1e6, 0x10, 1_000, 1.2.3, -, ., inf, NaN]',
    "['hello', '1e6', '0x10', '1_000', '1.2.3', '-', '.', 'inf', 'NaN']",
  ],
  ['[9223372036854775807, -9223372036854775808]', '[9223372036854775807, -9223372036854775808]'],
  ['[9223372036854775808, 1.0e999]', "['9223372036854775808', '1.0e999']"],
  ['[007, +5, -0, .5, 5., 0]', '[7, 5, 0, 0.5f, 5f, 0]'],
]);

describeValues('strings (§4.2)', [
  ["'awk $a\\n'", "'awk $a\\n'"],
  ["##'grep -v '#' hosts'##", "'grep -v '#' hosts'"],
  ["'two\r\nlines'", "'two\nlines'"],
  ['""', "''"],
  ['"\\n\\r\\t\\\\\\0\\e\\"\\$\\!\\x41\\u{1F600}a\\\nb"', "'\n\r\t\\\0\x1b\"$!A😀ab'"],
  ['"$ $1 ${z} ! hi! # {[ \'"', "'$ $1 ${z} ! hi! # {[ ''"],
  ['"$a"', '(text $a)'],
  ['"$a-$b $a-b.$c $(a)-b"', "(text $a '-' $b ' ' $a-b '.' $c ' ' $a '-b')"],
  ['"[$a[x][0]] $(a)[0]"', "(text '[' (index (index $a 'x') 0) '] ' $a '[0]')"],
  [
    '"!{x "in $a" \'}\'}[0] $[1 + 2] !$b"',
    "(text (index !(apply {(exec x (text 'in ' $a) '}')}) 0) ' ' (+ 1 2) ' ' !(apply $b))",
  ],
  ['["!{x\ny a,b}"]', "[(text !(apply {(exec x); (exec y 'a,b')}))]"],
]);

describeValues('collections and variants (§4.4 to §4.7)', [
  ['[[], [:], [1,], [...$a, ...$b]]', '[[], map[], [1], [...$a, ...$b]]'],
  ["[...$a, x: 1, 'y z': 2, $b: 3, if: 4,]", 'map[...$a, x: 1, y z: 2, $b: 3, if: 4]'],
  ['[`dev: 1, `live: 2]', 'map[`dev: 1, `live: 2]'],
  ['[x:\n 1]', 'map[x: 1]'],
  ['[`none, `ok 42, `a `b [1]]', '[(`none), (`ok 42), (`a (`b [1]))]'],
  ["$a[0][$b[k]]['x y'][$[1 + 1]]", "(index (index (index (index $a 0) (index $b 'k')) 'x y') (+ 1 1))"],
  ['!$a[k]', "!(apply (index $a 'k'))"],
  ['!{x}[k]', "(index !(apply {(exec x)}) 'k')"],
  ['[1][0]', '(index [1] 0)'],
]);

describePrograms('where a tag has no payload (§4.6)', [
  ['x `a > f', "(exec x (`a) (write:1 'f'))"],
  ['x `a | y `b ? z `c &', '(? (| (exec x (`a)) (exec y (`b))) (apply @spawn {(exec z (`c))}))'],
  ['x `a ...$b', '(exec x (`a) ...$b)'],
]);

describeValues('expressions (§17.1)', [
  ['$[$a || $b && 1 < 2 + 3 * -$c]', '(|| $a (&& $b (< 1 (+ 2 (* 3 (- $c))))))'],
  ['$[1 - 2 - 3 / 4 % 5]', '(- (- 1 2) (% (/ 3 4) 5))'],
  ['$[(1 + 2) * 3 == 9 != false]', '(!= (== (* (+ 1 2) 3) 9) false)'],
  ['$[not !{x} && not $a[k]]', "(&& (not !(apply {(exec x)})) (not (index $a 'k')))"],
  ['$[\n 1 # one\n >= 2.5\n]', '(>= 1 2.5f)'],
  ['$[1>2||$a<=-3]', '(|| (> 1 2) (<= $a -3))'],
  ['$[-9223372036854775808]', '-9223372036854775808'],
]);

describePrograms('patterns (§5.2, §5.4)', [
  ['let _ = 1', 'let _ = (return 1)'],
  ['let [x, [], [...y], ..._] = $a', 'let [x, [], [...y], ..._] = (return $a)'],
  ["let [h: x, 'p q': [k: y] = $b,] = $a", 'let map[h: x, p q: map[k: y] = $b] = (return $a)'],
  ['let [`on: x] = $a', 'let map[`on: x] = (return $a)'],
  ['return { |x x [k: y = $x]| $x }', "(return {|x x' map[k: y = $x']| (return $x')})"],
  ['return { |x| { |y| { |z| } } }', '(return {|x y z| })'],
  ['return { |x| return { |y| } }', '(return {|x| (return {|y| })})'],
  ['let [k: a, j: y = $a] = $b', "let map[k: a', j: y = $a] = (return $b)"],
]);

describePrograms('heads (§6.1, §6.2)', [
  [
    "42; true; 'x'; [1]; $a; { x }",
    "(return 42); (return true); (return 'x'); (return [1]); (return $a); (return {(exec x)})",
  ],
  ['true x; 7z', "(apply true 'x'); (exec 7z)"],
  ['a; a 007; $a 1', '(call $a); (call $a 7); (apply $a 1)'],
  ['length x; $length x', "(call @length 'x'); (apply @length 'x')"],
  ['^a 1; ^length; ^try', "(exec a '1'); (exec length); (exec try)"],
  ['./a; /bin/x; ~/x; d/x', '(exec path:./a); (exec path:/bin/x); (exec path:~/x); (exec path:d/x)'],
  ['!$a; !{x} < f; !$a 3', "(apply $a); (apply {(exec x)} (read:0 'f')); (apply !(apply $a) 3)"],
  ['{ |w| $w } hey', "(apply {|w| (return $w)} 'hey')"],
  ['exit; quit 2', '(call @exit 0); (call @quit 2)'],
  ['x ...$a ...[1]', '(exec x ...$a ...[1])'],
]);

describePrograms('redirects (§7.4, §7.5)', [
  ['x > f >> g >~ h < i', "(exec x (write:1 'f') (append:1 'g') (stream:1 'h') (read:0 'i'))"],
  [
    'x 2> f 2>> g 2>&1 1>&2 >&2',
    "(exec x (stream:2 'f') (append:2 'g') (duplicate:2 1) (duplicate:1 2) (duplicate:1 2))",
  ],
  ['x >f y 2 >$a[k]', "(exec x 'y' '2' (write:1 'f') (write:1 (index $a 'k')))"],
  ['x a2>f', "(exec x 'a2' (write:1 'f'))"],
  ['x >~/f', '(exec x (write:1 ~/f))'],
  ["x << 'EOF' 0<< $a", "(exec x (here:0 'EOF') (here:0 $a))"],
]);

test('a byte-order mark and an interpreter line are skipped', () => {
  expect(showCore('\uFEFF#!/usr/bin/env ral\r\nx\r\n')).toBe('(exec x)');
});

test('the `##` lines just above a `let` are its doc comment', () => {
  const source =
    '## One.\n##\n##   Two.\nlet f = {}\n## Apart.\n\nlet g = {} ## Beside.\nlet h = {}\n# Plain.\n## Last.\nlet i = {}';
  const docs = resolveText(source).program.entry.bindings.map(({ doc }) => doc);
  expect(docs).toEqual(['One.\n\n  Two.', undefined, undefined, 'Last.']);
});

test('spans cover exactly their forms', () => {
  const source = 'let x = cat "a" > f  | wc  # note';
  const [binding] = resolveText(source).program.entry.body.statements;
  const [cat, wc] = binding.value.computation.stages;
  const texts = [binding, binding.pattern, cat, cat.args[0], cat.redirects[0], wc].map(({ span }) =>
    source.slice(span.start, span.end),
  );
  expect(texts).toEqual(['let x = cat "a" > f  | wc', 'x', 'cat "a" > f', '"a"', '> f', 'wc']);
});
