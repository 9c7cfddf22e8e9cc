import type { Chapter } from '../entry.ts';

export const CALLS: Chapter = {
  title: 'Calls and the exec gate',
  entries: [
    {
      code: 'T0050',
      title: 'A builtin has the wrong number of arguments',
      explanation:
        'Most functions may be partially applied. The strict builtins, such as ' +
        '`range`, `cd` and the encoders, require all their arguments when called by name. A pipe carries bytes and ' +
        'never supplies an argument.',
      invalidExample: ['let numbers = range 5'],
      fixedExample: ['let numbers = range 0 5'],
    },
    {
      code: 'T0051',
      title: '`fail` with status 0',
      explanation: 'Status 0 means success, so it cannot describe a failure.',
      invalidExample: ["let stop = { fail [status: 0, message: 'nothing to deploy'] }"],
      fixedExample: ["let stop = { fail [status: 1, message: 'nothing to deploy'] }"],
    },
    {
      code: 'T0054',
      title: 'A decoder is given an argument',
      explanation:
        'The `from-` decoders read standard input. Give them a pipe, a file with `<`, or a string with ' +
        '`<<`.',
      invalidExample: ["let numbers = from-json '[1, 2]'"],
      fixedExample: ["let numbers = from-json << '[1, 2]'"],
    },
    {
      code: 'T0055',
      title: 'The message of `fail` is not text',
      explanation: "A failure's message is a String or Bytes.",
      invalidExample: ['let reject = { fail [status: 1, message: 404] }'],
      fixedExample: ["let reject = { fail [status: 1, message: 'not found (404)'] }"],
    },
    {
      code: 'T0056',
      title: "A spread among a function's arguments",
      explanation:
        'External commands, handlers and `echo` take an argument list of any length. A function takes a fixed ' +
        'number of arguments, so a list cannot be spread into them.',
      invalidExample: [
        'let connect = { |host port| echo "$host:$port" }',
        'let address = [localhost, http]',
        'connect ...$address',
      ],
      fixedExample: [
        'let connect = { |[host, port]| echo "$host:$port" }',
        'let address = [localhost, http]',
        'connect $address',
      ],
    },
    {
      code: 'T0057',
      title: 'An external command is given an argument that is not a single string',
      explanation:
        'Each argument of an external command is one string. Strings, numbers, Booleans and variants are converted ' +
        'to one. Unit, a list, a map or record, a block, a handle and bytes are rejected, and the hint shows the ' +
        'fix for each. Unit is also rejected in a string and as the target of a redirect. `echo` and handlers accept anything. Where polymorphism or a spread hides the ' +
        'shape, the same error is raised at run time, as a failure that `try` can catch.',
      invalidExample: ['let files = [a.txt, b.txt]', "printf '%s\\n' $files"],
      fixedExample: ['let files = [a.txt, b.txt]', "printf '%s\\n' ...$files"],
    },
    {
      code: 'R0001',
      title: 'A failure was not caught',
      explanation:
        'A command failed, or `fail` was called, and no `try` or `?` caught it. The program stops with ' +
        "that failure's status.",
      invalidExample: ["sh -c 'exit 3'", 'echo finished'],
      fixedExample: ["sh -c 'exit 3' ? echo 'going on without it'", 'echo finished'],
      command: 'ralc run',
    },
  ],
};
