import type { Chapter } from '../entry.ts';

export const SYNTAX: Chapter = {
  title: 'Syntax',
  entries: [
    {
      code: 'L0001',
      title: 'A string is never closed',
      explanation:
        'The file ends inside a string. Strings may span lines, so the error is often far above the ' +
        'end. An apostrophe in a bare word opens a string too.',
      invalidExample: ["echo it's done"],
      fixedExample: ['echo "it\'s done"'],
    },
    {
      code: 'L0002',
      title: 'A bracket is never closed',
      explanation:
        'The file ends while a `{`, `[` or `$[` is open. The diagnostic points at the innermost one.',
      invalidExample: ['for [a, b] { |name|', '  echo $name'],
      fixedExample: ['for [a, b] { |name|', '  echo $name', '}'],
    },
    {
      code: 'L0003',
      title: 'A delimited name is never closed',
      explanation:
        'The file ends inside `$(name`. The parentheses mark where a name ends. They never run a ' +
        'command: that is `!{command}`.',
      invalidExample: ["let base = 'report'", 'echo $(base'],
      fixedExample: ["let base = 'report'", 'echo "$(base)-final"'],
    },
    {
      code: 'P0001',
      title: 'Syntax error',
      explanation:
        'Any other text that is not ral: a bad escape, two tokens with no space between them, a repeated `case` arm, ' +
        'nesting past the limit, or bash syntax such as `&&`, `$(command)`, `$1` or `x=1`. The ' +
        'message shows the ral equivalent.',
      invalidExample: ["let dir = 'build'", 'echo start && echo $dir/app'],
      fixedExample: ["let dir = 'build'", 'echo start', 'echo "$dir/app"'],
    },
  ],
};
