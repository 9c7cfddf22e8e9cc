import { describe, expect, test } from 'vitest';
import { checkSource, getDiagnosticCodes, getSpanText, testAccepted } from './support.ts';

/** Defines a test for each program that gets only `code`, and for each similar one that gets no diagnostic. */
function testRule(title: string, code: string, invalid: string[], valid: string[]) {
  describe(title, () => {
    test.each(invalid)(`reports ${code} for %s`, (source) => expect(getDiagnosticCodes(source)).toBe(code));
    if (valid.length > 0) testAccepted(valid);
  });
}

testRule(
  'a value as a statement',
  'T0130',
  [
    'let dir = cwd; "$dir/hook.sh"',
    'let dir = cwd; "$dir/hook.sh"; echo done',
    "'./hook.sh'",
    "let hook = './hook.sh'; $hook",
    'let deploy = { echo deployed }; $deploy',
    'let deploy = { echo deployed }; $deploy; echo done',
    '{ make }; echo done',
    '$ARGS[0]',
    'for $ARGS { |h| $h }',
    'par { |h| $h } $ARGS 2',
    'map { |d| "$d/hook.sh" } $ARGS; echo done',
    'let dir = cwd; let version = !{"$dir/version.sh"}',
    'let text = cat f; re-replace a b $text; echo $text',
    'sort-list $ARGS; echo ...$ARGS',
    'let hooks = from-json; each { |h| $h[path] } $hooks',
    "let hook = './hook.sh'; if true { $hook }; echo done",
    "let hook = './hook.sh'; if true { $hook } else { exit 1 }",
    "let hook = './hook.sh'; let tag = `a; case $tag [`a: { |_| $hook }]",
    "let hook = './hook.sh'; attempt { $hook }",
    "let hook = './hook.sh'; $hook ? exit 1",
    "let hook = './hook.sh'; guard { make } { $hook }",
    "let hook = './hook.sh'; within [dir: x] { $hook }",
    "let hook = './hook.sh'; retry 3 { $hook }",
    "let hook = './hook.sh'; echo !{succeeds { $hook }}",
    'let run = { |dir| echo start; "$dir/hook.sh" }; run x',
    'let run = { |h| $h }; for $ARGS $run',
    'let deploy = { echo deployed }; get [a: $deploy] a $deploy; echo done',
  ],
  [
    "let hook = './hook.sh'; let _ = $hook",
    "let hook = './hook.sh'; return $hook",
    'let deploy = { echo deployed }; !$deploy; deploy',
    'let path = { |dir| "$dir/x" }; cat !{path a}; path b',
    'let greet = { |n| "hello $n" }; greet x',
    '$[1 + 2]',
    'int $ARGS[0]; echo valid',
    'upper a',
    'map { |a| rm $a; $a } $ARGS; echo done',
    'let dir = cwd; echo !{return "$dir/x"}',
    '[port: 80]',
    'let m = from-json; echo !{succeeds { $m[key] }}',
    'try { int x } { |_| 0 }; echo done',
    'guard { true } { echo done }',
    'if true { unit } else { make }; echo done',
    'echo !{map { |d| "$d/x" } $ARGS}',
  ],
);

testRule(
  'a call with too few arguments',
  'T0131',
  [
    'let copy = { |a b| cp $a $b }; copy a',
    'let copy = { |a b| cp $a $b }; if true { copy a }; echo done',
    'let copy = { |a b| cp $a $b }; let f = { copy a; echo done }',
    'let copy = { |a b| cp $a $b }; let f = { copy a }; f; echo done',
  ],
  [
    'let copy = { |a b| cp $a $b }; let _ = copy a',
    'let copy = { |a b| cp $a $b }; let from-a = copy a; from-a b',
    'let copy = { |a b| cp $a $b }; let curry = { |a| copy $a }',
  ],
);

testRule(
  'an ignored Bool',
  'T0132',
  [
    'is-file f ? exit 1',
    'is-file f ? exit 1; echo done',
    'is-file a ? is-file b',
    'succeeds { is-file f }',
    'if !{succeeds { is-file f }} { make }',
    'retry 3 { is-file f }',
    'let ok = retry 3 { is-file f }; echo $ok',
    'is-file f; make',
    'is-file f; make; echo $STATUS',
    '$[1 > 2]; make',
    'false; make',
    'succeeds { make }; echo done',
    'attempt { is-file f }',
    'try { is-file f } { |_| exit 1 }; make',
    'for $ARGS $is-file',
    'for $ARGS { |f| is-file $f }',
    'if true { is-file f }; make',
    'let ready = { |f| is-file $f }; ready f; make',
    'let ready = { |f| is-file $f }; ready f ? exit 1',
    'let ready = { |f| is-file $f }; let check = { ready f ? exit 1 }; check',
    'let require = { |f| is-file $f ? exit 1 }',
    'let check = { is-file f }; retry 3 $check',
  ],
  [
    'is-file f',
    'let ready = { |f| is-file $f }; ready f',
    'let _ = is-file f; make',
    'is-file f; echo $STATUS',
    'is-file f; let status = $STATUS; echo $status',
    'let show = { echo $STATUS }; is-file f; show',
    'let ok = is-file f ? return false; echo $ok',
    'echo !{is-file f ? exit 1}',
    'let ready = { |f| is-file $f }; let safe = { |f| ready $f ? return false }; echo !{safe f}',
    'if true { is-file a } else { is-file b }',
    'let ok = retry 3 { let body = curl x; equal $body ok }; echo $ok',
    'echo !{filter $is-file $ARGS}',
    'test -f x ? exit 1',
    'echo !{succeeds { let _ = is-file f }}',
  ],
);

testRule(
  'a discarded handle',
  'T0133',
  [
    'backup &',
    'backup &\necho done',
    'spawn { backup }; echo done',
    'watch a { backup }',
    'for $ARGS { |h| ssh $h & }',
    'if true { backup & }',
    'map { |h| spawn { ssh $h } } $ARGS; echo done',
    'let start = { backup & }; start; echo done',
  ],
  [
    'let _ = backup &',
    'let _server = serve &',
    'let job = backup &\nawait $job',
    'let start = { backup & }; await !{start}',
    'let job = backup &\nlet stop = { cancel $job }; stop',
  ],
);

testRule(
  'a handle that is never read',
  'W0106',
  [
    'let job = backup &',
    'let jobs = map { |h| spawn { ssh $h } } $ARGS',
    'let f = { let job = spawn { a }; make }; f',
  ],
  [],
);

testRule(
  'a stage that is a value',
  'T0134',
  [
    'let code = curl x; $code | cat',
    'let code = curl x; "x $code" | cat',
    'let code = curl x; upper $code | cat',
    'cat f | from-json | wc -l',
    'cat f | from-line | cat',
    'cat f | { cat }',
    '{ cat f } | wc',
    'let deploy = { echo deployed }; $deploy | cat',
    "let hook = './hook.sh'; cat f | $hook",
    "glob '*' | sort",
    'let names = { [a, b] }; names | sort',
    'cat f | fold-lines { |n _| $[$n + 1] } 0 | cat',
    'let n = $ARGS | wc -l',
    'let text = cat f; upper $text > f',
    'cat f | from-json > g',
    'str $ARGS >> log; echo done',
  ],
  [
    'let code = curl x; to-line $code | cat',
    'cat f | !{ cat }',
    'let deploy = { echo deployed }; deploy | cat',
    'true | cat',
    'yes | true',
    '!{ echo a; return 1 } | cat',
    'for $ARGS { |a| echo $a } | sort',
    'map { |a| echo $a; return 1 } $ARGS | sort',
    'cat f | map-lines $upper | sort',
    'to-jsonl [1] | cat',
    'exit 1 | cat',
    'http-get x | from-json',
    'cat f | from-json > /dev/null',
    'let f = { echo a; return 1 }; f > log',
  ],
);

testRule(
  'a stream that is redirected twice',
  'T0135',
  [
    'echo a | cat < f',
    "echo a | from-json << '1'",
    'echo a > f > g',
    'echo a > f >> g',
    'cat < f < g',
    'make 2> f 2> g',
    'make 2>&1 2> f',
    'make > f 1>&2',
    'make > f | wc -l',
    'make > f 2>&1 | wc -l',
    'let deploy = { echo deployed }; deploy > f > g',
  ],
  [
    'cat < f | cat > g',
    'make > f 2>&1',
    'make 2>&1 > f | cat',
    'make > f 2> f',
    'make > f 2>&1 > g',
    'echo a | cat < /dev/stdin',
  ],
);

testRule(
  'an early return',
  'T0136',
  [
    'if true { return }; make',
    'if true { return unit }; make',
    'if true { echo done; return 0 }; make',
    'if true { if true { return } }; make',
    'if true { a } elsif true { return }; make',
    'for $ARGS { |a| if true { return $a } }',
    'let f = { if true { return 1 }; return 2 }',
    'within [dir: x] { if true { return } }; make',
    'git pull ? return; make',
    'try { git pull } { |_| echo failed; return }; make',
    'echo done; return; make',
  ],
  [
    'let f = { if true { return 1 } else { return 2 } }',
    'if true { return } else { a }; make',
    'if true { a; return unit }; make',
    'let f = { if true { return } }',
    'rm f ? return unit; make',
    'try { rm f } { |_| return }; make',
    'let f = { return 1; return 2 }',
  ],
);

testRule(
  'a let that is meant as an assignment',
  'T0137',
  [
    'let n = 0; if true { let n = $[$n + 1] }',
    'let found = false; for $ARGS { |a| if true { let found = true } }; echo $found',
    "let mode = 'a'; if true { let mode = 'b'; make }; echo $mode",
    'let i = 0; for $ARGS { |a| let i = $[$i + 1]; echo $i }',
    'let all = []; for $ARGS { |a| let all = [...$all, $a]; echo $all }; echo $all',
    'let n = 0; let bump = { let n = $[$n + 1] }; bump',
  ],
  [
    'let n = 0; let n = $[$n + 1]; echo $n',
    'let n = 0; if true { let n = 1; echo $n }; echo $n',
    'let n = 0; !{ let n = 1 }; echo $n',
    'let dir = cwd; for $ARGS { |a| let dir = "$dir/$a"; ls $dir }; echo $dir',
    'let f = { |s| let s = upper $s; echo $s }',
  ],
);

testRule(
  'a comparison that is always false',
  'T0138',
  [
    'let code = curl x; equal $code 200',
    'let code = curl x; equal 200 $code',
    'let code = curl x; gt $code 200',
    'equal $ENV[DRY_RUN] true',
    'equal !{get $ENV JOBS 4} 4',
    'equal !{get $ENV X unit} unit',
    'equal $ARGS[0] 1',
    'let code = curl x; elem $code [200, 204]',
    'let code = curl x; contains [200] $code',
    "equal !{length $ARGS} '0'",
    'equal $ARGS [1]',
    'let code = curl x; let is-ok = { |c| equal $c 200 }; is-ok $code',
    'let code = curl x; let is-ok = { |c| equal $c 200 }; let check = { |c| is-ok $c }; check $code',
  ],
  [
    "equal 1 '1'",
    "let code = curl x; equal $code '200'",
    'let code = curl x; equal !{int $code} 200.0',
    'let code = curl x; equal $code unit',
    'let j = from-json; echo !{equal $j[a] 1} !{equal $j[a] x}',
    'equal $ARGS []',
    'let f = { |v| $[!{equal $v 1} || !{equal $v x}] }; f y',
    'let is-ok = { |c| equal $c 200 }; is-ok 404',
  ],
);

testRule(
  'an environment variable or argument that is not used as a String',
  'T0010',
  [
    '$[$ENV[DRY_RUN] == true]',
    'if !{get $ENV DRY_RUN false} { make }',
    'echo $[$ENV[WEEKS] * 7]',
    'echo $[!{get $ENV JOBS 4} + 1]',
    'let [n] = $ARGS; range 0 $n',
    'let e = $ENV; if $e[CI] { make }',
  ],
  [
    'echo $[!{int !{get $ENV JOBS 4}} + 1]',
    'let e = $ENV; echo !{int !{get $e JOBS 4}}',
    'echo !{get $ENV VERSION 1.10}',
    'let [HOME: home] = $ENV; echo $home',
    'within [env: [...$ENV, JOBS: 4]] { make }',
    'make ...[-j, $NPROC]',
    'echo $[!{get [a: 1] b 2} + 1]',
  ],
);

testRule(
  'arithmetic on text',
  'T0144',
  ['echo $[$ENV[A] * $ENV[B] * $ENV[C]]', 'echo $[-$ARGS[0]]'],
  ['let j = from-json; echo $[$j[a] * $j[b]]'],
);

testRule(
  'a callback whose output is not collected',
  'T0139',
  [
    'rm ...!{map { |p| basename $p } $ARGS}',
    'let names = map { |p| basename $p } $ARGS; rm ...$names',
    'let name = { |p| basename $p }; echo !{map $name $ARGS}',
    'let names = { map { |p| basename $p } $ARGS }; rm ...!{names}',
    'echo !{par { |h| ssh $h } $ARGS 2}',
    'echo !{sort-list-by { |p| basename $p } $ARGS}',
  ],
  [
    'rm ...!{map { |p| basename $p | from-line } $ARGS}',
    'par { |h| ssh $h } $ARGS 2',
    'let _ = map { |p| rm $p } $ARGS',
    'let done = par { |h| ssh $h } $ARGS 2; echo !{length $done}',
    'await !{spawn { par { |h| ssh $h } $ARGS 2 }}',
  ],
);

testRule(
  'a bound name in `${…}`',
  'T0140',
  [
    'let code = curl x; echo "${code}"',
    'let code = curl x; echo "a ${code}"',
    'let code = curl x; return "${code}"',
    'let code = curl x; echo ["${code}"]',
    'let code = curl x; echo a > "${code}.log"',
    'let code = curl x; within [dir: "${code}"] { ls }',
    'let code = curl x; ssh host "cd ${code}"',
    'let code = curl x; echo "${code:-x}"',
    'let my-app = [a: 1]; echo "${my-app[a]}"',
  ],
  [
    'let code = curl x; echo \'${code}\' "\\${code}" "$(code)"',
    'let code = curl x; sh -c "code=1; echo ${code}"',
    'let code = curl x; re-replace \'(?<code>a)\' "${code}" a',
    'let code = curl x; echo "!{echo \'${code}\'}"',
  ],
);

testRule(
  'a value that has no text',
  'T0141',
  [
    'let xs = [1]; echo "$xs"',
    'echo "$ARGS"',
    'let r = [a: 1]; echo "r: $r"',
    'let deploy = { echo deployed }; echo "$deploy"',
    'let f = { |xs| echo "$xs" $xs[0] }',
    'cat > $ARGS',
  ],
  ['let xs = [1]; echo "$xs[0] !{str $xs}" $xs'],
);

testRule(
  'an unquoted wildcard',
  'T0142',
  [
    'rm -f *.log',
    './clean logs/*',
    'rm ~/logs/*.log',
    'find . -name *.log',
    'rm ...[*.log]',
    'let files = [*.log]; rm ...$files',
    'exec rm *.log',
    'run-command [rm, *.log]',
  ],
  [
    "rm -f '*.log' ...!{glob *.tmp}",
    'echo *',
    'alias rm { |args| echo ...$args }; rm *.log',
    "rm ...['*.log']",
  ],
);

testRule(
  'a builtin of another shell',
  'T0143',
  [
    'command -v git',
    'set -e',
    'trap a EXIT',
    'read line',
    'eval x',
    'shift',
    'local x',
    'unset X',
    'umask 077',
    'if !{succeeds { command -v git }} { make }',
    'let f = { set -e }; f',
    'within [handlers: [git: { |_| }]] { type git }',
  ],
  [
    '^command -v git',
    'let read = { |f| cat $f }; read x',
    'alias set { |_| }; set -e',
    'let f = { set -e }; within [handlers: [set: { |_| }]] $f',
    "sh -c 'set -e'",
  ],
);

testRule(
  "a command near a function's name",
  'W0107',
  [
    'let deploy-app = { |a| echo $a }; deploy-ap web',
    'let main = { biuld }; let build = { make }',
    'let deploy-app = { make }; deploy_app',
    'cat f | from-jsn',
  ],
  [
    'let deploy-app = { make }; ^deploy-ap',
    'let sync = { make }; rsync a b',
    'let tests = { make }; test -f x',
    'let flyway2 = { flyway }',
    'let images = [a]; image',
    'let build = { make }; alias built { |_| }; built',
  ],
);

testRule(
  'a module that cannot be read',
  'W0108',
  ["use 'typo.ral'", "source 'typo.ral'", "let a = use 'typo.ral'\n# typo.ral"],
  ["if !{exists local.ral} { source 'local.ral' }", "let path = 'later.ral'; use $path"],
);

testRule(
  'an attempt that discards its file',
  'W0109',
  ['attempt { scan > report.json }', 'attempt { scan | jq . > report.json }'],
  [
    'attempt { scan >~ report.json }',
    'attempt { scan > /dev/null }',
    'attempt { echo a > f }',
    'attempt { scan } > report.json',
  ],
);

testRule(
  'an Option that is given to a program',
  'W0122',
  [
    'let c: [tag: Option String] = from-json; docker pull $c[tag]',
    'run-command [!{find-command git}]',
    'exec ls !{first $is-file $ARGS}',
  ],
  ['let c: [tag: Option String] = from-json; echo $c[tag]', 'printf %s `none'],
);

test.each([
  ['run-command ls', '`run-command [ls, -l]`'],
  ['run-command ls -l', '`run-command [ls, -l]`'],
  ['let text = cat f; $text > f', '`to-line $text > file`'],
  ['let copy = { |a b| cp $a $b }; for $ARGS { |a| copy $a }', 'lacks arguments'],
  ['let copy = { |a b| cp $a $b }; for $ARGS $copy', 'remove a parameter'],
  ['filter { |p| test -f $p } $ARGS', '`succeeds { … }`'],
  ['wait-until 30 { pg_isready }', '`succeeds { … }`'],
  ['echo "at !{find-command git}"', '`option-or`'],
  ['if !{find-command git} { echo found }', '`option-or`'],
  ['case $ARGS[0] [start: { echo a }]', "if $[$value == 'a']"],
  ['flat-map { |p| ls $p } $ARGS', 'decode it'],
  ['is-file f ? { echo missing; exit 1 }', '`false` is a value'],
  ['let c: [tag: Option String] = from-json; echo "$c[tag]"', '`case`'],
  ["let c: [tag: Option String] = from-json; $[$c[tag] == 'x']", '`case`'],
  ['let c: [tag: Option String] = from-json; upper $c[tag]', '`case`'],
  ['let c: {name: String} = from-json', '`[name: String]`'],
])('the hint for %j has %j', (source, expected) => {
  expect(checkSource(source).diagnostics[0].hint).toContain(expected);
});

test.each([
  ['echo $[$ENV[WEEKS] * 7]', 'echo $[!{int $ENV[WEEKS]} * 7]'],
  ['echo $[!{get $ENV JOBS 4} + 1]', 'echo $[!{int !{get $ENV JOBS 4}} + 1]'],
  ['exit $ARGS[0]', 'exit !{int $ARGS[0]}'],
  ['let version: String = 1.10', "let version: String = '1.10'"],
  ['let d = cwd; echo !{"$d/version.sh"}', 'let d = cwd; echo !{run-command ["$d/version.sh"]}'],
  ['let deploy = { echo deployed }; $deploy', 'let deploy = { echo deployed }; !$deploy'],
  ['let d = cwd; "$d/hook.sh"', 'let d = cwd; run-command ["$d/hook.sh"]'],
  ['is-file f ? exit 1', 'if $[not !{is-file f}] { exit 1 }'],
  ['let code = curl x; $code | cat', 'let code = curl x; to-line $code | cat'],
  ["glob '*' | sort", "to-lines !{glob '*'} | sort"],
  ['cat f | { cat }', 'cat f | !{ cat }'],
  ['let code = curl x; equal $code 200', "let code = curl x; equal $code '200'"],
  ['$[$ENV[DRY_RUN] == true]', "$[$ENV[DRY_RUN] == 'true']"],
  ['if !{get $ENV DRY_RUN false} { a }', "if !{equal !{get $ENV DRY_RUN false} 'true'} { a }"],
  ['rm ...!{map { |p| basename $p } $ARGS}', 'rm ...!{map { |p| basename $p | from-line } $ARGS}'],
  ['let code = curl x; echo "${code}-1"', 'let code = curl x; echo "$(code)-1"'],
  ['echo "a $ARGS"', 'echo "a !{intercalate \' \' $ARGS}"'],
  ['rm -f *.log', "rm -f ...!{glob '*.log'}"],
  ['find . -name *.log', "find . -name '*.log'"],
  ['let deploy = { echo deployed }; deplyo', 'let deploy = { echo deployed }; deploy'],
  ['attempt { scan > f }', 'attempt { scan >~ f }'],
  ['docker inspect --format {{.Id}}', "docker inspect --format '{{.Id}}'"],
  ['docker ps --format {{ json . }}', "docker ps --format '{{ json . }}'"],
  ["let code = curl x; contains $code '1.2'", "let code = curl x; string-contains '1.2' $code"],
  ['let code = curl x; elem 1.2 $code', "let code = curl x; string-contains '1.2' $code"],
  ['make --force\\\n  all', 'make --force \\\n  all'],
])('the quick fix of %j gives %j, which passes the check', (source, expected) => {
  const { span, replacement } = checkSource(source).diagnostics.find(({ fix }) => fix).fix;
  expect(source.slice(0, span.start) + replacement + source.slice(span.end)).toBe(expected);
  expect(getDiagnosticCodes(expected)).toBe('');
});

test.each([
  'group-by $get-name $ARGS',
  'rm ...!{map $wrap $ARGS}',
  'echo $[!{wrap a} + 1]',
  "if true { wrap a } else { return 'x' }",
  'cat f | map-lines $wrap',
])('the error of %j shows the command from which the type comes', (call) => {
  const { diagnostics } = checkSource(
    `let get-name = { |p| basename $p }\nlet wrap = { |p| get-name $p }\n${call}`,
  );
  expect(diagnostics[0].related.map(getSpanText)).toContain('basename $p');
});

test.each([
  ['T0132', 'let f = { is-file f; make }'],
  ['T0130', 'let d = cwd; "$d/hook.sh"'],
  ['', 'let job = make &\n[port: 80]'],
])('a module gets %j for %j', (code, source) => {
  expect(getDiagnosticCodes("use 'm.ral'", { modules: { 'm.ral': source } })).toBe(code);
});

test('a member of a module does not run as a statement', () => {
  const modules = { 'm.ral': 'let deploy = { make }' };
  expect(getDiagnosticCodes("let m = use 'm.ral'; $m[deploy]", { modules })).toBe('T0130');
});

test('a host receives the result and the handles of an imported script', () => {
  expect(getDiagnosticCodes('let job = make &\nlet d = cwd; "$d/out"', { isImported: true })).toBe('');
});

describe('a recursive function may update its record', () =>
  testAccepted([
    'let parse = { |o args| if !{is-empty $args} { $o } else { parse [...$o, quiet: true] !{drop 1 $args} } }; echo !{parse [quiet: false] $ARGS}[quiet]',
    'let parse = { |o args| if !{is-empty $args} { $o } elsif true { parse [...$o, a: 1] [] } else { let next = [...$o, b: x]; parse $next [] } }; echo !{parse [a: 0, b: y] $ARGS}[b]',
  ]));

test('a command passed as a predicate is labelled with two different types', () => {
  const [diagnostic] = checkSource('echo !{filter { |file| grep -q x $file } $ARGS}').diagnostics;
  expect(diagnostic.label).toBe('expected {a -> Bool}, found {a -> bytes}');
});
