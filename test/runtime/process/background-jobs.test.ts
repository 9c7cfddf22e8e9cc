import { expect } from 'vitest';
import { isRunning, testProgramOutput, testProgram } from './harness.ts';

const DAEMON = `(until test -e stop; do sleep 0.02; done; echo late; : >stopped)`;
const STOP_DAEMON = `sh -c ': >stop; until test -e stopped; do sleep 0.01; done'`;

testProgramOutput(
  'a watched command returns when it exits, though a daemon keeps its standard error',
  `await !{watch a { sh -c '${DAEMON} >/dev/null & echo hi' }}
   echo returned
   ${STOP_DAEMON}`,
  'prog',
  '[a] hi\nreturned\n',
);

testProgramOutput(
  "a worker's result contains all its command's output, though a daemon keeps its standard output",
  `let result = await !{spawn { sh -c '${DAEMON} & seq 20000' }}
   echo !{length $result[stdout]}
   ${STOP_DAEMON}`,
  'prog',
  '108894\n',
);

testProgram(
  'cancelling a worker ends a job that its earlier command left running',
  `let worker = spawn { sh -c 'sleep 300 & echo $! >job'; sh -c ': >started; exec sleep 300' }
   sh -c 'until test -e started; do sleep 0.01; done'
   cancel $worker`,
  async ({ runShell, readFile }) => {
    expect(await runShell()).toMatchObject({ status: 0, stderr: '' });
    expect(isRunning(readFile('job'))).toBe(false);
  },
);
