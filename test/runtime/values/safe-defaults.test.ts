import { describe, expect, test } from 'vitest';
import { runRalc, createScratchDirectory } from '../../support/processes.ts';

interface Expected {
  readonly stdout?: string;
  /** The whole of standard error, or a pattern for it. */
  readonly stderr?: string | RegExp;
  readonly status?: number;
}

/** Each row is a title, a script, and its outcome. Omitted streams are empty, and the status is 0. */
function testScripts(rows: [title: string, source: string, expected: Expected][]): void {
  for (const [title, source, { stdout = '', stderr = '', status = 0 }] of rows) {
    test.concurrent(title, async ({ onTestFinished }) => {
      const options = { cwd: createScratchDirectory({}, onTestFinished), env: { NO_COLOR: '1' } };
      expect(await runRalc(['run', '-c', source], options)).toMatchObject({
        stdout,
        stderr: typeof stderr === 'string' ? stderr : expect.stringMatching(stderr),
        status,
      });
    });
  }
}

describe('the text of a failed capture', () => {
  // The diagnostic quotes the source line, so the secret does not appear literally in it.
  const prelude = `let leak = { sh -c 'printf "SEC%s\\n" RET; exit 4' }\n`;
  const expectedReport = { stderr: /^SECRET\nerror\[R0001\](?![^]*SECRET)/, status: 4 };
  const rows: Parameters<typeof testScripts>[0] = [
    ['is not printed after ?', 'let token = leak ? echo none; echo $token', { stdout: 'none\n' }],
    ['is not printed by attempt', 'attempt { let token = leak }', {}],
    ['is not printed by succeeds', 'echo !{succeeds { let token = leak }}', { stdout: 'false\n' }],
    [
      'is in the record of a try around it',
      'try { let t = leak } { |e| echo "<$e[stdout]>" }',
      { stdout: '<SECRET>\n' },
    ],
    [
      'is in the record of a try inside it',
      'echo !{try $leak { |e| echo "<$e[stdout]>" }}',
      { stdout: '<SECRET>\n' },
    ],
    ['is empty without a capture', `try { sh -c 'exit 1' } { |e| echo "<$e[stdout]>" }`, { stdout: '<>\n' }],
    ['is not printed after a different failure', 'try { let t = leak } { |_| exit 2 }', { status: 2 }],
    [
      'is in the record of poll',
      'let h = spawn { let t = leak }; attempt { await $h }; case !{poll $h} [`pending: { |_| echo pending }, `settled: { |s| case $s[outcome] [`ok: { |_| echo ok }, `err: { |e| echo $e[stdout] }] }]',
      { stdout: 'SECRET\n' },
    ],
    ['is shown if the failure ends the script', 'let token = leak', expectedReport],
    ['is shown once after retry', 'let token = retry 3 $leak', expectedReport],
    ['is shown after fail $error', 'try { let t = leak } { |e| fail $e }', expectedReport],
    ['is shown through guard', 'guard { let t = leak } { true }', expectedReport],
    ['is shown through await', 'await !{spawn { let t = leak }}', expectedReport],
    ['is shown through par', 'par { |_| let t = leak } [1] 1', expectedReport],
    ['is shown through nested captures', 'let outer = echo !{echo !{leak}}', expectedReport],
    [
      'is not shown for a cancelled worker',
      `mkfifo ready; let h = spawn { let t = sh -c 'echo SECRET; echo > ready; exec sleep 60' }; let _ = cat ready; cancel $h`,
      {},
    ],
  ];
  testScripts(rows.map(([title, source, expected]) => [title, prelude + source, expected]));
});

describe('a worker that fails', () => {
  const prelude = `let wait-for = { |h| if $[not !{is-done $h}] { sleep 0.01; wait-for $h } }
    let broken = { sh -c 'printf "disk %s" full >&2; exit 3' }\n`;
  const rows: Parameters<typeof testScripts>[0] = [
    [
      'fails the script if it is never awaited',
      'wait-for !{spawn $broken}; echo end',
      {
        stdout: 'end\n',
        stderr: /^disk full\nerror\[R0001\]: sh: exited with status 3[^]*never awaited/,
        status: 3,
      },
    ],
    [
      'fails a script that calls exit 0',
      'wait-for !{spawn $broken}; exit 0',
      { stderr: /disk full/, status: 3 },
    ],
    [
      'is reported in addition to another status',
      'wait-for !{spawn $broken}; exit 9',
      { stderr: /disk full[^]*status 3/, status: 9 },
    ],
    [
      'fails the script if it exits with a non-zero status',
      'wait-for !{spawn { exit 5 }}',
      { stderr: /exited with status 5/, status: 5 },
    ],
    [
      'fails the script if it was started by defer',
      'wait-for !{defer $broken}',
      { stderr: /disk full/, status: 3 },
    ],
    [
      'is reported with the others, and the earliest sets the status',
      'wait-for !{spawn $broken}; wait-for !{spawn { fail [status: 6, message: second] }}',
      { stderr: /R0001\]: second[^]*disk full/, status: 3 },
    ],
    ['is not reported once awaited', 'let h = spawn $broken; wait-for $h; attempt { await $h }', {}],
    ['is not reported once polled', 'let h = spawn $broken; wait-for $h; let _ = poll $h', {}],
    ['is not reported once cancelled', 'let h = spawn $broken; wait-for $h; cancel $h', {}],
    [
      'is not reported once raced',
      'let h = spawn $broken; wait-for $h; let winner = spawn { echo }; wait-for $winner; let _ = race [$winner, $h]',
      {},
    ],
    ['is not reported if the end of the script cancels it', 'let _ = spawn { sleep 60 }; sleep 0.05', {}],
  ];
  testScripts(rows.map(([title, source, expected]) => [title, prelude + source, expected]));
});

describe('a failed cleanup', () => {
  testScripts([
    [
      'fails a successful body',
      "guard { true } { sh -c 'exit 3' }; echo next",
      { stderr: /status 3/, status: 3 },
    ],
    [
      'replaces exit 0, and is not caught',
      "try { guard { exit 0 } { sh -c 'exit 3' } } { |_| echo caught }; echo next",
      { stderr: /status 3/, status: 3 },
    ],
    [
      'does not replace another exit',
      "guard { exit 7 } { sh -c 'exit 3' }",
      { stderr: /cleanup also failed/, status: 7 },
    ],
  ]);
});
