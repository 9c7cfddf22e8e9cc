import type { Chapter } from '../entry.ts';

export const SILENT_ERRORS: Chapter = {
  title: 'Code that would not do what it says',
  entries: [
    {
      code: 'T0130',
      title: 'A value is used as a statement',
      explanation:
        'A string, a variable or a block at the start of a statement is only a value: it runs nothing. Run ' +
        'a computed program with `run-command`, and a block with `!`. The last statement of a script or a ' +
        'function is reported if no caller reads it and it may name a program or a block; write `return` to ' +
        'mark it as the result. `let _ = …` discards a value on purpose.',
      invalidExample: ["let tools = '/bin'", '"$tools/true"', 'echo finished'],
      fixedExample: ["let tools = '/bin'", 'run-command ["$tools/true"]', 'echo finished'],
    },
    {
      code: 'T0131',
      title: 'A call has too few arguments to run',
      explanation: 'A partial application returns a function, and a statement discards it.',
      invalidExample: ['let deploy = { |app target| echo "$app to $target" }', 'deploy web'],
      fixedExample: ['let deploy = { |app target| echo "$app to $target" }', 'deploy web staging'],
    },
    {
      code: 'T0132',
      title: 'A Bool is ignored',
      explanation:
        '`false` is a value, not a failure, so a statement, `?`, `try`, `attempt`, `succeeds` and `retry` ' +
        'all continue after it. A Bool may be bound or passed, may end a function or the script, and may be ' +
        'read through `$STATUS` in the next statement. `let _ = …` discards it on purpose.',
      invalidExample: ['is-dir / ? exit 1', 'echo found'],
      fixedExample: ['if $[not !{is-dir /}] { exit 1 }', 'echo found'],
    },
    {
      code: 'T0133',
      title: 'The handle of a worker is discarded',
      explanation:
        'A worker that is still running when the script ends is cancelled, and only its handle can wait for ' +
        'it. `let _ = …` starts a worker that may be cancelled.',
      invalidExample: ['touch backup.tar &', 'echo started'],
      fixedExample: ['let backup = touch backup.tar &', 'echo started', 'await $backup'],
    },
    {
      code: 'T0134',
      title: 'A pipeline stage is a value',
      explanation:
        'Only bytes pass through a pipe. A stage that returns a value and writes nothing, such as a ' +
        'variable or a decoder, gives the next stage no input: write the value with an encoder. A block is ' +
        'a value too, until it is forced with `!`.',
      invalidExample: ["let text = 'hello'", '$text | cat'],
      fixedExample: ["let text = 'hello'", 'to-line $text | cat'],
    },
    {
      code: 'T0135',
      title: 'A stream is redirected twice',
      explanation:
        'A command has one standard input, output and error. Of two redirects of one stream, or a pipe and ' +
        'a redirect, only the last carries data.',
      invalidExample: ['echo report > a.txt > b.txt'],
      fixedExample: ['echo report | tee a.txt > b.txt'],
    },
    {
      code: 'T0136',
      title: '`return` does not leave a block',
      explanation:
        '`return` only sets the result of its own statement. The statements and the iterations after it ' +
        'still run, and the last statement determines the result of the block.',
      invalidExample: ['let size = { |n|', '  if $[$n < 0] { return 0 }', '  return $n', '}'],
      fixedExample: ['let size = { |n|', '  if $[$n < 0] { return 0 } else { return $n }', '}'],
    },
    {
      code: 'T0137',
      title: 'A `let` does not change an outer binding',
      explanation:
        'A `let` creates a new binding, which is local to its block. Bind the result of the whole `if` ' +
        'instead, and accumulate a value across iterations with `fold`.',
      invalidExample: ['let total = 0', 'for [1, 2] { |n| let total = $[$total + $n] }', 'echo $total'],
      fixedExample: ['let total = fold { |total n| $[$total + $n] } 0 [1, 2]', 'echo $total'],
    },
    {
      code: 'T0138',
      title: 'Two values can never be equal',
      explanation:
        '`equal`, `elem` and `contains` never convert, so a String differs from every number and Bool; `lt` ' +
        'and `gt` fail on such a pair. Captured output, `$ARGS` and `$ENV` contain only Strings. Two ' +
        'literals may be compared, and so may any value with `unit`.',
      invalidExample: ['let code = echo 200', 'if !{equal $code 200} { echo healthy }'],
      fixedExample: ['let code = echo 200', "if !{equal $code '200'} { echo healthy }"],
    },
    {
      code: 'T0139',
      title: "A callback's output is not its result",
      explanation:
        '`map`, `par` and `sort-list-by` use what a callback returns, and a program returns Unit: its ' +
        'output is printed. A decoder such as `from-line` turns the output into the result.',
      invalidExample: ['echo ...!{map { |path| basename $path } [a/x, b/y]}'],
      fixedExample: ['echo ...!{map { |path| basename $path | from-line } [a/x, b/y]}'],
    },
    {
      code: 'T0140',
      title: '`${name}` is plain text',
      explanation:
        'A string inserts a binding as `$name` or `$(name)`. To keep the text, as for another interpreter, ' +
        'write `\\$` or use single quotes.',
      invalidExample: ["let app = 'web'", 'echo "${app}-canary"'],
      fixedExample: ["let app = 'web'", 'echo "$(app)-canary"'],
    },
    {
      code: 'T0141',
      title: 'A value in a string has no text',
      explanation:
        'A string, and the target of a redirect, take a String, a number or a Bool. Convert any other value ' +
        'first, with `intercalate` or `str`.',
      invalidExample: ['let hosts = [a, b]', 'echo "hosts: $hosts"'],
      fixedExample: ['let hosts = [a, b]', 'echo "hosts: !{intercalate \', \' $hosts}"'],
    },
    {
      code: 'T0142',
      title: 'A program is given an unquoted `*`',
      explanation:
        'ral expands no wildcard, so the program would receive the `*`. Spread the result of `glob` for the ' +
        'files that match. Quote the word if the program interprets it, as `find -name` does.',
      invalidExample: ['rm -f *.log'],
      fixedExample: ["rm -f ...!{glob '*.log'}"],
    },
    {
      code: 'T0143',
      title: 'A builtin of another shell',
      explanation:
        '`set`, `trap`, `read`, `eval`, `command` and the like are parts of bash, not programs, so they ' +
        'would fail with status 127. The hint names the equivalent. A failing command already stops a ral ' +
        'script, so `set -e` has none. A handler may take such a name, and `^name` runs a program that has ' +
        'it.',
      invalidExample: ['set -euo pipefail', 'echo building'],
      fixedExample: ['echo building'],
    },
    {
      code: 'T0144',
      title: 'Arithmetic on a value that is not a number',
      explanation:
        'The operators of `$[…]` neither convert text nor join it. Captured output, `$ARGS` and `$ENV` ' +
        'contain only Strings.',
      invalidExample: ['let size = echo 4', 'echo $[$size * $size]'],
      fixedExample: ['let size = int !{echo 4}', 'echo $[$size * $size]'],
    },
  ],
};
