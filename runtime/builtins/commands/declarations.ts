import type { Topic } from '../builtin.ts';

export const COMMANDS: Topic = {
  title: 'Commands, timeouts and secrets',
  builtins: [
    {
      name: 'run-command',
      parameters: ['argv'],
      type: '[a] -> bytes',
      summary: 'Runs the program that the first item of a list names, with the other items as its arguments.',
      details:
        'Handlers, grants and the exec gate apply as to any command. An empty list is a failure. See [Commands as values](commands.md#run-command).',
      example: ["let argv = [printf, '%s-%s\\n', a, b]", 'run-command $argv', '#> a-b'],
      implementation: 'runCommand',
      withRedirects: 'runCommandWithRedirects',
      effect: 'suspends',
      commandForm: 'list',
      strict: true,
      recordsOwnAudit: true,
      overridable: true,
    },
    {
      name: 'capture-result',
      parameters: ['body'],
      type: '{a @m} -> [status: Int, stdout: String, stderr: String]',
      summary: 'Runs a block, and returns its status and the text of its two outputs instead of failing.',
      details:
        'Each text loses one final line ending. `exit` and cancellation pass through. See [Commands as values](commands.md#capture-result).',
      example: [
        'let result = capture-result { echo partial; echo oops 1>&2; grep -q x /dev/null }',
        'echo $result[status] $result[stdout] $result[stderr]',
        '#> 1 partial oops',
      ],
      implementation: 'captureResult',
      effect: 'iterates',
      status: 'zero',
      overridable: true,
    },
    {
      name: 'exec',
      parameters: ['argv'],
      type: '[a] -> b @m',
      summary:
        'Runs the pending cleanups, then replaces the process with a command, as in `exec node server.js`.',
      details:
        'A call is written like a command; only the value `$exec` takes a list. Where the process cannot be replaced, the command runs as a child and the script exits with its status. See [`exec`](commands.md#exec).',
      example: ["guard { exec printf '%s\\n' started } { echo 'cleaned up' }", '#> cleaned up', '#> started'],
      implementation: 'execCommand',
      withRedirects: 'execCommandWithRedirects',
      effect: 'suspends',
      commandForm: 'words',
      requiredFeatures: ['exit'],
      recordsOwnAudit: true,
      overridable: true,
    },
    {
      name: 'with-timeout',
      parameters: ['seconds', 'body'],
      type: 'n -> {a @m} -> a @m',
      summary: 'Runs a block, and cancels it and fails with status 124 if it takes longer than `seconds`.',
      details:
        '`seconds` is an Int or a Float above 0. Output stays live. The children of the block are ended, and its cleanups run. See [Timeouts](commands.md#timeouts-and-retries).',
      example: [
        'try { with-timeout 0.1 { sleep 30 } } { |error| echo $error[status] $error[message] }',
        '#> 124 with-timeout: timed out after 0.1 s',
      ],
      implementation: 'withTimeout',
      effect: 'spawns',
      overridable: true,
    },
    {
      name: 'retry-with-backoff',
      parameters: ['attempts', 'first-delay-seconds', 'body'],
      type: 'Int -> n -> {a @m} -> a @m',
      summary: 'Like `retry`, with a delay between attempts that doubles each time, up to 60 seconds.',
      details: 'The delay is an Int or a Float. A first delay above 60 seconds stays constant.',
      example: [
        'retry-with-backoff 5 0.01 { echo attempt >> log; test !{wc -l < log} -eq 3 }',
        'wc -l < log',
        '#> 3',
      ],
      implementation: 'retryWithBackoff',
      withOutputTarget: 'retryWithBackoffAndOutput',
      effect: 'suspends',
      status: 'zero',
      retriesOnFailure: true,
      overridable: true,
    },
    {
      name: 'wait-until',
      parameters: ['seconds', 'predicate'],
      type: 'n -> {Bool} -> Unit',
      summary: 'Runs a block until it returns `true`. Fails with status 124 after `seconds`.',
      details:
        'A failure of the block counts as `false`. It runs at intervals of 10 to 250 ms, and is cancelled at the deadline. For a command, write `{ succeeds { pg_isready } }`.',
      example: [
        'let _ = spawn { sleep 0.1; touch ready }',
        'wait-until 30 { is-file ready }',
        'echo ready',
        '#> ready',
      ],
      implementation: 'waitUntil',
      effect: 'spawns',
      status: 'zero',
      overridable: true,
    },
    {
      name: 'mask-secret',
      parameters: ['s'],
      type: 'String -> Unit',
      summary: 'Shows a text as `***` in traces, audits, diagnostics and `RalError`, until the process ends.',
      details:
        'The output of the script and of its commands is not changed. See [Secrets](audit.md#secrets).',
      example: [
        "mask-secret 'hunter2'",
        "let report = audit { fail [status: 1, message: 'wrong password hunter2'] }",
        'echo $report[error]',
        '#> wrong password ***',
      ],
      implementation: 'maskSecret',
      // So that the call of an exported function repeats a top-level call, as it does for `alias`.
      effect: 'changes-shell',
      overridable: true,
      traits: { isShellIndependent: true },
    },
  ],
};
