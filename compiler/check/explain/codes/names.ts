import type { Chapter } from '../entry.ts';

export const NAMES: Chapter = {
  title: 'Names and handlers',
  entries: [
    {
      code: 'T0012',
      title: 'A handler has a different route from the command that it overrides',
      explanation:
        "A command's payload is either its output or the value that it returns. A handler for `echo`, " +
        'or for a name that already has a handler, must use the same route, since a `let` is ' +
        'compiled for one of the two.',
      invalidExample: ['within [handlers: [echo: { |args| return unit }]] { echo hidden }'],
      fixedExample: ["within [handlers: [echo: { |args| to-string '' }]] { echo hidden }"],
    },
    {
      code: 'T0040',
      title: 'A control form is used as a value',
      explanation:
        '`within`, `try`, `guard`, `grant` and `audit` are syntax, and are valid only at the start of a ' +
        'command. Wrap one in a function to pass it around.',
      invalidExample: ['let protect = $guard'],
      fixedExample: ['let protect = { |body cleanup| guard $body $cleanup }'],
    },
    {
      code: 'T0041',
      title: 'An alias or a handler is used as a value',
      explanation:
        'An alias or a handler receives an argument list, and is valid only at the start of a ' +
        'command. It is not a binding.',
      invalidExample: ['alias greet { |args| echo hello ...$args }', 'for [ada, grace] $greet'],
      fixedExample: ['alias greet { |args| echo hello ...$args }', 'for [ada, grace] { |name| greet $name }'],
    },
    {
      code: 'T0042',
      title: '`echo` is used as a value',
      explanation: '`echo` is a handler that takes any number of arguments, so it has no function type.',
      invalidExample: ['for [a, b] $echo'],
      fixedExample: ['for [a, b] { |item| echo $item }'],
    },
    {
      code: 'T0052',
      title: 'A malformed `alias`',
      explanation:
        '`alias` takes a literal name and a block literal, so that the checker knows which command ' +
        'changes and how.',
      invalidExample: ['let greeting = { |args| echo hello ...$args }', 'alias greet $greeting'],
      fixedExample: [
        'let greeting = { |args| echo hello ...$args }',
        'alias greet { |args| greeting $args }',
      ],
    },
    {
      code: 'T0053',
      title: 'A malformed `unalias`',
      explanation: '`unalias` takes one literal name.',
      invalidExample: ['alias greet { |args| echo hello }', "let name = 'greet'", 'unalias $name'],
      fixedExample: ['alias greet { |args| echo hello }', 'unalias greet'],
    },
    {
      code: 'T0100',
      title: 'Undefined variable',
      explanation:
        'The name is not bound where it is read. A `let` in a block is local to the block, a hyphen ' +
        'is part of a name, and environment variables are read from `$ENV`. After a `source` of a path ' +
        'that is not known at compile time, names are looked up when the program runs.',
      invalidExample: ["let version = '1.4'", 'echo "app-$version-linux"'],
      fixedExample: ["let version = '1.4'", 'echo "app-$(version)-linux"'],
    },
    {
      code: 'T0101',
      title: 'A block is used before a value that it needs is bound',
      explanation:
        'A block may refer to a block defined later. It cannot be used until every value that either of ' +
        'them reads is bound.',
      invalidExample: [
        'let main = { report }',
        'main',
        "let target = 'staging'",
        'let report = { echo $target }',
      ],
      fixedExample: [
        'let main = { report }',
        "let target = 'staging'",
        'let report = { echo $target }',
        'main',
      ],
    },
    {
      code: 'T0120',
      title: 'Two exports have the same JavaScript name',
      explanation:
        'A module exports its public bindings in camelCase, and two of them would get the same name. ' +
        'Rename one, or start it with `_` to keep it private.',
      invalidExample: ['let dry-run = true', 'let dryRun = false'],
      fixedExample: ['let dry-run = true', 'let _dryRun = false'],
      command: 'ralc build --format esm',
    },
    {
      code: 'T0121',
      title: 'A name cannot be exported',
      explanation:
        'This name has a special meaning in a JavaScript module. Rename it, or start it with `_` ' +
        'to keep it private.',
      invalidExample: ['let default = { echo building }'],
      fixedExample: ['let default-task = { echo building }'],
      command: 'ralc build --format esm',
    },
  ],
};
