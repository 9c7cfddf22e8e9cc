import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'vitest';
import { waitUntil, expectDeathBySigterm, isRunning, testProgramOutput, testProgram } from './harness.ts';

const TRAPPING_CHILD = `guard {
    sh -c 'trap "echo interrupted >>log; stop=1" INT; echo ready; until test $stop; do sleep 0.05; done; sleep 0.5; echo finished >>log'
    echo never >> log
  } { /bin/echo cleanup >> log }`;

const UNDER_A_TERMINAL = { requiredPrograms: ['script'] };

testProgram(
  'children inherit the terminal, and receive every line that ask has not read',
  `sh -c 'test -t 0 && test -t 1 && : </dev/tty'
   let name = ask 'name? '
   let city = guard { ask 'city? ' } { return unit }
   head -n3 > rest
   echo $name $city > answers`,
  async ({ startTerminal, readFile }) => {
    const { waitForOutput, writeInput, ended } = startTerminal();
    await waitForOutput('name? ');
    writeInput('Ada\nLondon\n1\n2\n3\n');
    expect((await ended).status).toBe(0);
    expect([readFile('answers'), readFile('rest')]).toEqual(['Ada London\n', '1\n2\n3\n']);
  },
  UNDER_A_TERMINAL,
);

testProgram(
  'Ctrl-C reaches a child once, and the child is waited for',
  `let worker = spawn { sh -c ': >started; sleep 300 & wait' }
   sh -c 'until test -e started; do sleep 0.01; done'
   cancel $worker
   ${TRAPPING_CHILD}`,
  async ({ startTerminal, readFile }) => {
    const { waitForOutput, writeInput, ended } = startTerminal();
    await waitForOutput('ready');
    writeInput('\x03');
    expect((await ended).status).toBe(130);
    expect(readFile('log')).toBe('interrupted\nfinished\ncleanup\n');
  },
  UNDER_A_TERMINAL,
);

testProgram(
  'Ctrl-C at a prompt runs the cleanup',
  `guard { ask 'name? ' } { echo cleanup > log }`,
  async ({ startTerminal, readFile }) => {
    const { waitForOutput, writeInput, ended } = startTerminal();
    await waitForOutput('name? ');
    writeInput('\x03');
    expect([(await ended).status, readFile('log')]).toEqual([130, 'cleanup\n']);
  },
  UNDER_A_TERMINAL,
);

testProgram(
  'a signal ends the child, runs the cleanup and stops the program',
  `try { guard { sh -c 'echo $$ >pid; echo ready; exec sleep 300' } { /bin/echo cleanup | cat } } { |_| echo caught }
   echo never`,
  async ({ startShell, readFile }) => {
    for (const [signal, status] of Object.entries({
      SIGTERM: null,
      SIGHUP: null,
      SIGINT: null,
      SIGQUIT: 131,
    })) {
      const { waitForOutput, child, ended } = startShell();
      await waitForOutput('ready');
      child.kill(signal);
      expect(await ended).toMatchObject({
        stdout: 'ready\ncleanup\n',
        status,
        signal: status ? null : signal,
      });
      expect(isRunning(readFile('pid'))).toBe(false);
    }
  },
);

testProgram(
  "a second signal ends the cleanup, and a foreground child's descendants end with it",
  `guard { sh -c 'sleep 300 & echo $! >pid; echo ready; wait' } { sh -c 'echo cleaning; exec sleep 300'; echo never }`,
  async ({ startShell, readFile }) => {
    const { waitForOutput, child, ended } = startShell();
    await waitForOutput('ready');
    child.kill('SIGTERM');
    await waitForOutput('cleaning');
    expect(isRunning(readFile('pid'))).toBe(false);
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ stdout: 'ready\ncleaning\n', signal: 'SIGTERM' });
  },
);

testProgram(
  'no descendant of a worker survives it',
  `let start-sleeper = { |name prelude|
     let worker = spawn { sh -c 'eval "$1"; (sleep 300 & echo $! >"$0.orphan"); setsid sleep 300 & echo $! >"$0"; wait' $name $prelude }
     sh -c 'until test -s "$0"; do sleep 0.01; done' $name
     return $worker
   }
   cancel !{start-sleeper cancelled ':'}
   race [!{start-sleeper race-loser ':'}, !{spawn { sleep 0.01 }}]
   let _ = start-sleeper ignores-term 'trap "" TERM'
   let _ = start-sleeper unawaited ':'`,
  async ({ runShell, readFile }) => {
    expect(await runShell()).toMatchObject({ status: 0, stderr: '' });
    const files = ['cancelled', 'race-loser', 'ignores-term', 'unawaited'].flatMap((name) => [
      name,
      `${name}.orphan`,
    ]);
    expect(files.filter((name) => isRunning(readFile(name)))).toEqual([]);
  },
  { requiredPrograms: ['setsid'] },
);

testProgram(
  'a signal ends a CPU-bound loop',
  `let spin = { |n| spin $[$n % 7 + 1] }
   let run = { /bin/echo ready; spin 0 }
   if !{equal $ARGS [guarded]} { guard $run { /bin/echo cleanup } } else { run }`,
  async ({ startShell }) => {
    for (const signal of ['SIGTERM', 'SIGINT']) {
      const guarded = startShell('exec prog guarded');
      await guarded.waitForOutput('ready');
      guarded.child.kill(signal);
      expect(await guarded.ended).toMatchObject({ stdout: 'ready\ncleanup\n', signal });

      const unguarded = startShell();
      await unguarded.waitForOutput('ready');
      unguarded.child.kill(signal);
      expect((await unguarded.ended).signal).toBe(signal);
    }
  },
);

testProgram(
  'a signal that arrives as the last cleanup ends is not lost',
  // The child waits for the main thread to take the signal. Another thread could be slow to pass it on.
  `guard { return unit } { sh -c 'until grep -q "^SigBlk:.0*$" /proc/$PPID/status; do :; done
     kill -TERM $PPID; until grep -q "^ShdPnd:.0*$" /proc/$PPID/status; do :; done' }
   echo never`,
  async ({ runShell }) =>
    expect(await runShell('exec prog')).toMatchObject({ stdout: '', signal: 'SIGTERM' }),
);

testProgram(
  'a signal ends a wait for input or for a named pipe',
  `guard {
     echo ready
     if !{equal $ARGS [stdin]} { from-string } else { from-string < named }
   } { echo cleanup }`,
  async ({ startShell, runShell }) => {
    await runShell('mkfifo named');
    for (const source of ['stdin', 'named']) {
      const { waitForOutput, child, ended } = startShell(`exec prog ${source}`);
      await waitForOutput('ready');
      child.kill('SIGTERM');
      expect(await ended).toMatchObject({ stdout: 'ready\ncleanup\n', signal: 'SIGTERM' });
    }
  },
);

testProgramOutput(
  'a CPU-bound worker loses a race',
  `let spin = { |n| if $[$n < 0] { return never } else { spin $[$n % 7 + 1] } }
   let winner = race [!{spawn { spin 0 }}, !{spawn { sleep 0.1; return sleeper }}]
   echo $winner[value]`,
  'prog',
  'sleeper\n',
);

testProgram(
  'SIGUSR1 has its default action, and opens no debugging port',
  `echo ready; from-line`,
  async ({ startShell }) => {
    const { waitForOutput, child, ended } = startShell();
    await waitForOutput('ready');
    child.kill('SIGUSR1');
    expect(await ended).toMatchObject({ stderr: '', signal: 'SIGUSR1' });
  },
);

testProgram(
  'a signal ends every stage of a pipeline and every item of a par',
  `let start-sleeper = { |name| sh -c 'echo $$ >"$0"; exec sleep 300' $name }
   let _ = spawn { par { |name| start-sleeper $name; return unit } [a, b] 2 }
   start-sleeper c | map-lines $upper | start-sleeper d`,
  async ({ startShell, readFile }) => {
    const { child, ended } = startShell();
    const names = ['a', 'b', 'c', 'd'];
    await waitUntil(() => expect(names.filter((name) => isRunning(readFile(name)))).toEqual(names));
    child.kill('SIGTERM');
    expect((await ended).signal).toBe('SIGTERM');
    expect(names.filter((name) => isRunning(readFile(name)))).toEqual([]);
  },
);

testProgram(
  'the failure of a child that dies of the same signal as the program is not recovered from',
  `sh -c 'echo ready; exec sleep 300' ? echo recovered
   echo never`,
  async ({ startShell }) => {
    const { waitForOutput, signalGroup, ended } = startShell();
    await waitForOutput('ready');
    signalGroup('SIGINT');
    expect(await ended).toMatchObject({ stdout: 'ready\n', signal: 'SIGINT' });
  },
);

testProgram(
  'a loop of short commands never survives a signal',
  `let repeat-true = { |n| /bin/true; repeat-true $n }
   echo ready
   if !{equal $ARGS [recursion]} { repeat-true 0 } else { for !{range 0 1000000} { |_| let text = /bin/echo } }`,
  async ({ startShell }) => {
    for (const loop of ['recursion', 'builtin']) {
      const { waitForOutput, child, ended } = startShell(`exec prog ${loop}`);
      await waitForOutput('ready');
      await delay(100);
      child.kill('SIGTERM');
      expect((await ended).signal).toBe('SIGTERM');
    }
  },
);

testProgram(
  'a signal ends a CPU-bound loop, just after a loop of commands',
  `let spin = { |n| spin $[$n % 7 + 1] }
   for [1, 2] { |_| /bin/true }
   echo ready
   spin 0`,
  async ({ startShell }) => {
    await expectDeathBySigterm(startShell());
  },
);

testProgram(
  'a cleanup does not wait for output that is never read',
  `let forever = { |line| echo $line; forever $line }
   guard { sh -c 'echo $PPID >pid'; forever y } { touch cleaned }`,
  async ({ runShell, readFile }) => {
    const reader =
      'head -c1 >/dev/null; sleep 0.2; kill $(cat pid); until test -s status; do sleep 0.01; done';
    await runShell(`{ prog 2>/dev/null; echo $? >status; } | { ${reader}; }`);
    expect([readFile('status'), readFile('cleaned')]).toEqual(['143\n', '']);
  },
);
