import type { Topic } from '../builtin.ts';

export const CONTROL: Topic = {
  title: 'Failure and control',
  builtins: [
    {
      name: 'fail',
      parameters: ['r'],
      type: '[status: Int, ...r] -> a @m',
      summary: "Raises a failure with the record's `status` and `message`.",
      details:
        'The status must fit 32 bits and not be 0. The message is a string or bytes, and "explicit failure" if absent. A String `stdout` is shown on standard error if the failure ends the script. Other fields are ignored, so `fail $error` raises a caught failure again.',
      implementation: 'fail',
      effect: 'reads',
      strict: true,
    },
    {
      name: 'exit',
      parameters: ['n'],
      type: 'Int -> a @m',
      summary: 'Ends the program with a status.',
      details:
        'Alone, it means `exit 0`. Cleanups run, but nothing catches it. A status beyond 32 bits is an ordinary failure.',
      implementation: 'exit',
      effect: 'reads',
    },
    {
      name: 'quit',
      parameters: ['n'],
      type: 'Int -> a @m',
      summary: 'Another name for `exit`.',
      implementation: 'exit',
      effect: 'reads',
    },
    {
      name: 'attempt',
      parameters: ['body'],
      type: '{a @m} -> Unit',
      summary: 'Runs a block and ignores its failure.',
      implementation: 'attempt',
      effect: 'iterates',
      prelude: true,
      status: 'zero',
    },
    {
      name: 'succeeds',
      parameters: ['body'],
      type: '{a @m} -> Bool',
      summary: 'Whether a block runs without failing.',
      details: 'A block that returns `false` succeeds.',
      implementation: 'succeeds',
      effect: 'iterates',
      prelude: true,
      status: 'answer',
    },
    {
      name: 'retry',
      parameters: ['n', 'body'],
      type: 'Int -> {a @m} -> a @m',
      summary: 'Runs a block until it succeeds, at most `n` times.',
      details:
        'Runs it at least once, and never pauses. Raises the status and message of the last failure. Each attempt reads redirected or piped input from the same position. Under its own `>`, only the output of the successful attempt is kept: see [Retries and fallbacks](redirects.md#retries-and-fallbacks).',
      implementation: 'retry',
      effect: 'iterates',
      prelude: true,
      status: 'zero',
    },
  ],
};
