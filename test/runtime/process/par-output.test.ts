import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

testProgramOutput(
  'par writes each output contiguously and in input order, although the last finishes first',
  `mkfifo gate
   let results = par { |n|
     echo start $n
     if $[$n == 1] { sh -c 'read line < gate' }
     sh -c 'echo out $0; echo err $0 >&2' $n
     if $[$n == 3] { sh -c 'echo > gate' }
     return $[$n * 10]
   } [1, 2, 3] 2
   echo $results`,
  'prog 2> errors; cat errors',
  'start 1\nout 1\nstart 2\nout 2\nstart 3\nout 3\n[10, 20, 30]\nerr 1\nerr 2\nerr 3\n',
);

testProgram(
  'par writes the output of a failed job and of a cancelled one',
  `mkfifo gate
   par { |script| sh -c $script } [
     'read line < gate; echo reason >&2; exit 3',
     'echo partial; echo warning >&2; echo > gate; exec sleep 60',
   ] 2`,
  async ({ runShell }) =>
    expect(await runShell()).toMatchObject({
      stdout: 'partial\n',
      stderr: expect.stringMatching(/^reason\nwarning\nerror\[R0001\]/),
      status: 3,
    }),
);

testProgram(
  'par writes the earliest job while it runs',
  `par { |_| sh -c 'echo ready; until test -e stop; do sleep 0.02; done' } [1, 2] 2`,
  async ({ startShell, runShell }) => {
    const { waitForOutput, ended } = startShell();
    await waitForOutput('ready\n');
    await runShell('touch stop');
    expect(await ended).toMatchObject({ stdout: 'ready\nready\n', status: 0 });
  },
);

testProgramOutput(
  'par keeps the order of more output than it buffers in memory',
  `mkfifo gate
   par { |script| sh -c $script } ['read line < gate; seq 10', 'seq 11 1500000; echo > gate', 'seq 1500001 2000000'] 3`,
  'seq 2000000 > expected; prog | cmp - expected && echo same',
  'same\n',
);

testProgramOutput(
  "par keeps the order of a child's two streams when they go to one file",
  `par { |n| sh -c 'echo a$0; echo b$0 >&2; echo c$0' $n } [1, 2] 2`,
  'prog 2>&1',
  'a1\nb1\nc1\na2\nb2\nc2\n',
);

testProgramOutput(
  'par writes all buffered output to a pipe after a signal',
  `par { |n| seq 200000; sh -c 'echo $PPID > ready$0; exec sleep 60' $n } [1, 2, 3] 3`,
  `prog 2>/dev/null | wc -l &
   until test -s ready1 && test -s ready2 && test -s ready3; do sleep 0.02; done; kill $(cat ready1); wait`,
  '600000\n',
);

testProgramOutput(
  'an unobserved worker does not show a failed capture if another failure ends the script',
  `let worker = spawn { let token = sh -c 'echo secret | tr a-z A-Z; exit 1'; echo $token }
   let wait = { if !{is-done $worker} { exit 5 } else { sleep 0.02; !$wait } }
   !$wait`,
  'prog 2>errors; echo $?; grep -c SECRET errors; grep -c "never awaited" errors',
  '5\n0\n1\n',
);
