import type { Chapter } from '../entry.ts';

export const WARNINGS: Chapter = {
  title: 'Warnings',
  entries: [
    {
      code: 'W0100',
      title: 'A number loses its spelling',
      explanation:
        'A bare word that is a numeral is parsed as a number, and prints in its shortest form. Only a word ' +
        "written directly among a command's arguments, or as a redirect target, is passed verbatim. " +
        'Quote it to keep the text.',
      invalidExample: ['let version = 1.10', 'echo $version'],
      fixedExample: ["let version = '1.10'", 'echo $version'],
    },
    {
      code: 'W0101',
      title: 'A duplicate key',
      explanation: 'A literal has one key twice. The later entry takes precedence.',
      invalidExample: ['let server = [port: 80, host: localhost, port: 443]'],
      fixedExample: ['let server = [host: localhost, port: 443]'],
    },
    {
      code: 'W0102',
      title: 'Syntax from another language',
      explanation:
        'The text is valid ral, but does not mean what it does in bash or JavaScript: a keyword such as ' +
        '`const`, a backslash at the end of a word, `"${HOME}"`, or `exit -1`. It is also reported for a ' +
        'shell builtin (T0143) that a catch-all handler may intercept.',
      invalidExample: ['echo "home is ${HOME}"'],
      fixedExample: ['echo "home is $ENV[HOME]"'],
    },
    {
      code: 'W0105',
      title: 'A `~` or `xdg:` that is not expanded',
      explanation:
        '`~` and `xdg:NAME` expand in a literal that is written where a path is expected. A value that ' +
        'arrives through a variable or a parameter is used unchanged. Pass it to `expand-home`, or start ' +
        'it with `./` if the file has that name.',
      invalidExample: ["let notes = '~/notes'", 'echo !{exists $notes}'],
      fixedExample: ["let notes = expand-home '~/notes'", 'echo !{exists $notes}'],
    },
    {
      code: 'W0106',
      title: 'A handle is never read',
      explanation:
        'Nothing waits for the worker, so it is cancelled if it is still running when the script ends. If that is ' +
        'meant, as for a server, bind the handle to `_` or to a name that starts with `_`.',
      invalidExample: ['let backup = spawn { touch backup.tar }', 'echo started'],
      fixedExample: ['let backup = spawn { touch backup.tar }', 'echo started', 'await $backup'],
    },
    {
      code: 'W0107',
      title: 'A command is named almost like a function',
      explanation:
        'A name that is not bound is run as a program, so a typo fails only when it is reached. If the program ' +
        'is meant, write its name with a caret: `^name`.',
      invalidExample: ['let deploy-app = { |name| echo "deploying $name" }', 'deploy-ap web'],
      fixedExample: ['let deploy-app = { |name| echo "deploying $name" }', 'deploy-app web'],
    },
    {
      code: 'W0108',
      title: 'A module cannot be read',
      explanation:
        'The literal path of a `use` or `source` names no readable file, and nothing else in the file mentions ' +
        'that name. The module is not checked or compiled in. If it exists only at run time, ' +
        'pass its path in a variable.',
      invalidExample: ["let load-settings = { use 'setings.ral' }"],
      fixedExample: ["let path = 'settings.ral'", 'let load-settings = { use $path }'],
    },
    {
      code: 'W0109',
      title: '`attempt` ignores a failure that discards a file',
      explanation:
        '`>` replaces its file only if the command succeeds. A scanner that exits 1 on a finding therefore leaves ' +
        'the previous report, and `attempt` hides that. `>~` writes the file in either case. To keep the old ' +
        'file on purpose, use `try`.',
      invalidExample: ["attempt { sh -c 'echo 2 findings; exit 1' > report.txt }"],
      fixedExample: ["attempt { sh -c 'echo 2 findings; exit 1' >~ report.txt }"],
    },
    {
      code: 'W0112',
      title: "A name or a grant from upstream ral's later edition",
      explanation:
        'ralc implements an earlier edition of ral. A later library name, such as `args`, is not bound, so it is ' +
        'run as a program; if the program is meant, write `^name`. A grant with a tag fails when it is entered.',
      invalidExample: ['echo !{user}'],
      fixedExample: ['echo $USER'],
    },
    {
      code: 'W0120',
      title: 'An invalid argument reaches an external command through a polymorphic function',
      explanation:
        'The function accepts any type, so T0057 is not reported, but this call supplies a value that the ' +
        'run-time check will reject. The warning shows the call and the external command that receives the value.',
      invalidExample: ["let log-line = { |entry| printf '%s\\n' $entry }", 'log-line [build, test]'],
      fixedExample: ["let log-line = { |entry| printf '%s\\n' ...$entry }", 'log-line [build, test]'],
      command: 'ralc check --hidden-shapes',
    },
    {
      code: 'W0121',
      title: 'An invalid argument is checked at run time because a handler may intercept the call',
      explanation:
        'A handler accepts any argument, so T0057 is never reported for a call that one may receive. If none is ' +
        'installed when the call runs, the argument is rejected at run time.',
      invalidExample: [
        "let show = { printf '%s\\n' [1, 2] }",
        'within [handlers: [printf: { |args| echo mocked }]] { show }',
      ],
      fixedExample: [
        "let show = { printf '%s\\n' ...[1, 2] }",
        'within [handlers: [printf: { |args| echo mocked }]] { show }',
      ],
      command: 'ralc check --hidden-shapes',
    },
    {
      code: 'W0122',
      title: 'An Option is passed to an external command',
      explanation:
        'A program receives a variant as text, with its tag. Take the value out of an Option with `case`, or ' +
        'give the field a default instead.',
      invalidExample: [
        'let settings: [IMAGE_TAG: Option String] = from-env',
        "printf '%s\\n' $settings[IMAGE_TAG]",
      ],
      fixedExample: [
        "let settings: [IMAGE_TAG: String = 'latest'] = from-env",
        "printf '%s\\n' $settings[IMAGE_TAG]",
      ],
    },
    {
      code: 'W0130',
      title:
        'A function is not exported because a top-level `cd`, `alias` or `mask-secret` cannot be repeated',
      explanation:
        'Each call of an exported function first repeats the top-level statements that change the directory, the ' +
        'aliases or the masked secrets. This one also runs a command or reads `$ARGS`, or depends on a statement that does, ' +
        'so functions that run commands or use files are available only in the `bindings` of the default export.',
      invalidExample: ['cd !{git rev-parse --show-toplevel}', 'let build = { make }'],
      fixedExample: ['let build = { within [dir: !{git rev-parse --show-toplevel}] { make } }'],
      command: 'ralc build --format esm',
    },
    {
      code: 'W0131',
      title: 'A public binding is not a named export, because an import cannot compute it',
      explanation:
        'Importing a module runs no command and reads nothing. A top-level binding that takes a command, a file, the ' +
        'environment, `$ARGS` or a recursive call to compute is therefore only among the `bindings` of the default ' +
        'export, and so is each binding that reads it. A block is computed when it is called, so it can be exported. ' +
        'A name that starts with `_` is private, and is not reported.',
      invalidExample: [
        'let branch = git branch --show-current',
        'let describe = { |x| return "$x on $branch" }',
      ],
      fixedExample: [
        'let branch = { git branch --show-current }',
        'let describe = { |x| return "$x on !{branch}" }',
      ],
      command: 'ralc build --format esm',
    },
  ],
};
