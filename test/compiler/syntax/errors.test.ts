import { describe, expect, test } from 'vitest';
import { applyFix, getDiagnosticCodes, resolveText } from './show-core.ts';

function getOnlyError(source: string) {
  const { diagnostics } = resolveText(source);
  expect(diagnostics).toHaveLength(1);
  const [error] = diagnostics;
  return {
    ...error,
    fullText: `${error.message}\n${[error.note, error.hint].join('\n')}`,
    underlined: source.slice(error.span.start, error.span.end),
  };
}

describe('unexpected end of input', () => {
  test.each([
    ["echo 'a", 'L0001', 5],
    ["echo #'a'", 'L0001', 5],
    ['echo "a', 'L0001', 5],
    ['echo "a\\', 'L0001', 5],
    ["echo don't\n", 'L0001', 8],
    ['echo "a !{b', 'L0001', 5],
    ['echo "a $[1 + 2"', 'L0001', 5],
    ['echo "a $(b', 'L0001', 5],
    ['let f = { a # }', 'L0002', 8],
    ['x { [1, 2', 'L0002', 4],
    ['x $[(1 +', 'L0002', 2],
    ['x $a[', 'L0002', 4],
    ['x { |a', 'L0002', 2],
    ['let xs = [1, 2\nlet ys = [3]\n', 'L0002', 9],
    ['echo $(name', 'L0003', 5],
    ['echo $(name\n', 'L0003', 5],
  ])('%j is %s', (source, code, start) => {
    expect(getOnlyError(source)).toMatchObject({ code, span: { start } });
  });
});

describe('syntax errors', () => {
  test.each([
    ['a; | b', '|', 'expected a command'],
    ['a |', '', 'a command after `|`'],
    ['a ?\nb', '?', 'same line'],
    ['a\n\n? b', '?', 'blank line'],
    ['a | let x = b', 'let', 'is a statement'],
    ['a ? let x = b', 'let', 'is a statement'],
    ['let x = a & ? b', '?', 'whole chain'],
    ['a & b', 'b', 'new line'],
    ['let x =; a', ';', 'expected a command'],
    ['let x 1', '1', 'expected `=`'],
    ['let $x = 1', '$', 'without its `$`'],
    ['let 1x = 1', '1x', 'starts with a letter'],
    ['let try = 1', 'try', 'reserved'],
    ['f { |unit| }', 'unit', 'reserved'],
    ['f { || a }', '||', 'at least one parameter'],
    ['f { |a, b| }', 'a,', 'not commas'],
    ['let [a, [k: a]] = x', 'a', 'twice'],
    ['let [a, ...a] = x', 'a', 'twice'],
    ['let [...a, b] = x', 'b', 'comes last'],
    ['let [a: x, `b: y] = z', '`b', 'cannot mix'],
    ['f [a: 1, `b: 2]', '`b', 'cannot mix'],
    ['f [a: 1, b]', 'b', 'no key'],
    ['f [b, a: 1]', 'a: 1', 'a key, in a list'],
    ['f [0: a]', '0', "'0'"],
    ['f ["$CWD": a]', '"$CWD"', 'compute the key first'],
    ['f [1\n2]', '2', 'commas'],
    ['f [1; 2]', ';', 'expected `,` or `]`'],
    ['f [1 } ]', '}', 'expected `,` or `]`'],
    ['a }', '}', 'closes no block'],
    ['a ]', ']', 'expected an argument'],
    ['a (b)', '(', 'quote it'],
    ['a ^b', '^', 'quote it'],
    ['a $', '$', 'a name after `$`'],
    ['^./a', './a', 'needs no caret'],
    ['> f a', '>', 'follows its command'],
    ['a >', '', 'a file to redirect to'],
    ['a 1<< $x', '1<<', 'only standard input'],
    ['a <<$x', '<', 'a space between'],
    ['a << ./f', './f', '< ./f'],
    ['return 2 + 2', '+', 'takes one value'],
    ['if $a { b } { c }', '{', 'else'],
    ['if $a { b } > f', '>', '!{ if'],
    ['if $a { b }; else { c }', 'else', 'has no matching `if`'],
    ['if $a { b } else if $c { d }', 'else if', 'elsif'],
    ['if exists f { b }', '{', '!{f $x}'],
    ['try { a }\n{ |e| b }', '\n', 'handler'],
    ['audit { a } { b }', '{', 'audit { body }'],
    ['case $a $arms', '$', 'literal list'],
    ['case $a []', '[]', 'at least one arm'],
    ['case $a [...$b]', '...', 'starts with its tag'],
    ['case $a [`x: $f, `x: $g]', '`x: $g', 'already has an arm'],
    ['a "\\q"', '\\q', 'unknown escape'],
    ['a "\\x80"', '\\x80', '00 to 7F'],
    ['a "\\u{D800}"', '\\u{D800}', 'scalar'],
    ['a "\\u{110000}"', '\\u{110000}', 'scalar'],
    ['a "\\u{0000041}"', '\\u{0000041}', 'one to six'],
    ['a "\\u41"', '\\u41', 'braces'],
    ['$[]', ']', 'expected a number'],
    ['$[n + 1]', 'n', '`$n`'],
    ['$[$a == [1]]', '[', 'equal'],
    ['$[$a == prod]', 'prod', "'prod'"],
    ['rm a \\\n\nb', '\\', 'the next line has no word'],
    ['rm a \\\n  # --force\nb', '\\', 'the next line has no word'],
    ['tr / \\', '\\', 'quote it'],
    ['$[$a = 1]', '=', '`==`'],
    ['$[1e6]', '1e6', 'has a decimal point'],
    ['$[9223372036854775808]', '9223372036854775808', '64 bits'],
  ])('%j', (source, underlined, expectedText) => {
    expect(getOnlyError(source)).toMatchObject({
      code: 'P0001',
      underlined,
      fullText: expect.stringContaining(expectedText),
    });
  });
});

describe('adjacent words get a fix that quotes them', () => {
  test.each([
    ['rm $dir/x', 'rm "$dir/x"'],
    ['a --to=$y b', 'a "--to=$y" b'],
    ['a $x$y[k].txt', 'a "$x$y[k].txt"'],
    ['a $(x)_1', 'a "$(x)_1"'],
    ['a "$x"y\'$z\'', 'a "$(x)y\\$z"'],
    ["a --m='b c'", "a '--m=b c'"],
    ['a v!{b c}', 'a "v!{b c}"'],
    ['a ~/$x', 'a "$ENV[HOME]/$x"'],
    ['a > $dir/log', 'a > "$dir/log"'],
    ['$dir/run now', '"$dir/run" now'],
    ['a [$dir/x, k]', 'a ["$dir/x", k]'],
    ['return $dir/x', 'return "$dir/x"'],
    ['a { b stash@{0}}', "a { b 'stash@{0}'}"],
    ['a HEAD^', "a 'HEAD^'"],
    ['a pkg>=1.0', "a 'pkg>=1.0'"],
    ['echo Done!', "echo 'Done!'"],
    ['echo Error: none', "echo 'Error:' none"],
  ])('%s', (source, fixedSource) => {
    const error = getOnlyError(source);
    expect(error.code).toBe('P0001');
    expect(applyFix(error)).toBe(fixedSource);
    expect(error.hint).toContain(error.fix.replacement);
  });
});

describe('bash and JavaScript syntax gets a hint with the ral equivalent', () => {
  test.each([
    ['a && b', 'a; b'],
    ['a || b', 'a ? b'],
    ['let x = a || b', 'a ? b'],
    ['a &> f', '> file 2>&1'],
    ['a >& f', '> file 2>&1'],
    ['a |& b', '2>&1 |'],
    ['echo $(git status)', '!{git status}'],
    ['echo "at $(date +%s)"', '!{date +%s}'],
    ['echo $(date)', '!{date}'],
    ['echo `date`', '!{cmd}'],
    ['echo `ls -l`', '!{cmd}'],
    ['echo $((1 + 2))', '$['],
    ['echo $1', '$ARGS[0]'],
    ['echo --to=$2', '$ARGS[1]'],
    ['echo $0', '$SCRIPT'],
    ['a $@', '...$ARGS'],
    ['echo $#', 'length $ARGS'],
    ['echo $?', '$STATUS'],
    ['wait $!', 'await'],
    ['echo ${x}', '$(x)'],
    ['echo ${x:-y}', 'get $ENV'],
    ['echo $HOME', '$ENV[HOME]'],
    ['x=1', 'let x = 1'],
    ['x=hello', "let x = 'hello'"],
    ['x=/opt/a', "let x = '/opt/a'"],
    ['x="a b"', 'let x = "a b"'],
    ['x=$(git log -1)', 'let x = !{git log -1}'],
    ['let x=1', 'let x = '],
    ['CC=gcc make all', "within [env: [CC: 'gcc']] { make all }"],
    ['export A=1', 'within [env: [A: 1]]'],
    ['export A="b c"', 'within [env: [A: "b c"]]'],
    ["cat <<EOF\nit's\nEOF", 'no heredocs'],
    ["cat <<-'EOF'\nEOF", 'no heredocs'],
    ['cat << EOF\nEOF', 'no heredocs'],
    ['cat <<< $x', '<< $text'],
    ['diff <(a) <(b)', 'temp-file'],
    ['if [ -f x ]; then\n a\nfi', 'if $condition {'],
    ['if grep -q a f\nthen a\nfi', 'if $condition {'],
    ['[[ -d x ]]', 'is-file'],
    ['for x in a b; do c; done', 'for $items { |item|'],
    ['for x in $(ls -a); do c; done', 'for $items { |item|'],
    ['while [ $n -lt 3 ]; do a; done', 'calls itself'],
    ['function say_hi() { a }', 'let name = {'],
    ['f() {\n a\n}', 'let name = {'],
    ['case $x in\n a) b;;\nesac', "$x == 'a'"],
    ['a || true', 'attempt { cmd }'],
    ['ls "${HOME}/a"', '$ENV[HOME]'],
    ['let v = 1; let s = "v${v}"', '$(v)'],
    ['cp "$2" b', '$ARGS[1]'],
    ['exit -1', 'exit 1'],
    ['quit -1', 'exit 1'],
    ['mkdir out/{a,b}', 'no brace expansion'],
    ["echo 'it's'", 'double quotes'],
    ['if test -f x { a }', '!{succeeds { cmd }}'],
    ['if true { a } elif false { b }', '`elsif`'],
    ['let xs = (a b c)', '[a, b, c]'],
    ['let v = 1.2.3', "'1.2.3'"],
    ['x = 1', 'let x = '],
    ['const x = 1', 'let name = value'],
    ['// note', 'starts with `#`'],
    ["let r = { name: 'a' }", 'in brackets'],
    ['let f = (x) => x', '|first second|'],
    ['f(1)', 'no parentheses'],
    ['echo $r.name', '$r[name]'],
    ['echo $r.length', '!{length $r}'],
    ['await $`ls`', 'by itself'],
    ['try { a } catch { b }', 'second block'],
    ['try { a } { |_| b } finally { c }', 'guard'],
    ['for [1]{ |x| a }', 'a space before'],
    ['let base = \'a\'; echo "$base-1"', '$(base)-1'],
  ])('%j', (source, expectedText) => {
    expect(getOnlyError(source).fullText).toContain(expectedText);
  });

  test.each([
    'let export = { |x| }; export A=1',
    'alias export { |_| }; export A=1',
    'let f = { set -e }; within [handlers: [set: { |_| }]] $f',
    '^export A=1; env A=1 make; dd if=a of=b',
    'sh -c "echo $1 ${x} $? && b"',
    'echo a&&b for x in then',
    're-replace a "${name}" b; re-replace a "$1" b; echo "\\${name}" \'${name}\' "$5 each"',
    'if true { a; return unit }; if true { return 1 } else { return 2 }; if true { return 1 }',
    'let n = 0; if true { let n = 1 }; if true { let n = $[$n + 1]; echo $n }',
  ])('%j is valid ral', (source) => {
    expect(getDiagnosticCodes(source)).toEqual([]);
  });

  test('under a catch-all handler, which may handle any name, a foreign command is only a warning', () => {
    expect(getDiagnosticCodes('within [handler: { |_ _| }] { export A=1 }')).toEqual(['W0102']);
  });
});

describe('recovery', () => {
  const resolveWithRecovery = (source: string) => {
    const { program, diagnostics } = resolveText(source, { recover: true });
    const getLineNumber = ({ span }) => source.slice(0, span.start).split('\n').length;
    return {
      errors: diagnostics.map((diagnostic) => `${diagnostic.code}@${getLineNumber(diagnostic)}`),
      bindings: program.entry.bindings.map(({ name }) => name),
    };
  };

  test('is disabled by default: only the first syntax error is reported', () => {
    expect(getDiagnosticCodes('echo $nothing\na && b\nc (')).toEqual(['P0001']);
  });

  test('keeps the name of an invalid `let`, and the statements after it', () => {
    expect(resolveWithRecovery('let a = [1,\nlet b = $a (\nlet c = $b\necho $d')).toEqual({
      errors: ['L0002@1', 'P0001@2', 'T0100@4'],
      bindings: ['a', 'b', 'c'],
    });
  });

  test('stays inside the block that contains the invalid line', () => {
    expect(
      resolveWithRecovery('let f = { |x|\n  if $x ( {\n    a\n  } else { b }\n  echo $x $y\n}\nlet g = $f'),
    ).toEqual({
      errors: ['P0001@2', 'T0100@5'],
      bindings: ['f', 'g'],
    });
  });

  test('parses the body of an unclosed block', () => {
    expect(resolveWithRecovery('let f = { |x|\n  echo $x $y\n').errors).toEqual(['L0002@1', 'T0100@2']);
  });
});
