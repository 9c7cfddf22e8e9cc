import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'vitest';
import { waitUntil, expectDeathBySigterm, isRunning, testProgram } from './harness.ts';

const UNDER_A_TERMINAL = { requiredPrograms: ['script', 'bash'] };

/** A ral command whose process prints the name of each signal in `signals`, until the file `stop` exists. */
function createTrappingCommand(signals: string) {
  return `sh -c 'for s in ${signals}; do trap "echo got $s" $s; done
    echo $PPID >pid; echo ready; until test -e stop; do sleep 0.02 & wait; done'`;
}

function getProcessState(pid: string) {
  return /\) (.) /.exec(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'))[1];
}

testProgram(
  "Ctrl-C ends the calling shell's loop",
  `guard { sh -c 'echo ready; exec sleep 300' } { echo cleanup >> log }`,
  async ({ startShell, readFile }) => {
    const { waitForOutput, writeInput, ended } = startShell(
      `exec script -qec "exec bash -c 'for h in a b; do prog; echo next >>log; done'" /dev/null`,
    );
    await waitForOutput('ready');
    writeInput('\x03');
    expect([(await ended).status, readFile('log')]).toEqual([130, 'cleanup\n']);
  },
  UNDER_A_TERMINAL,
);

testProgram(
  'after SIGTERM a child is waited for, until a second signal',
  `guard { ${createTrappingCommand('TERM')} } { echo cleanup }`,
  async ({ startShell, runShell }) => {
    const killed = startShell();
    await killed.waitForOutput('ready');
    killed.child.kill('SIGTERM');
    await killed.waitForOutput('got TERM');
    killed.child.kill('SIGTERM');
    expect(await killed.ended).toMatchObject({ stdout: 'ready\ngot TERM\ncleanup\n', signal: 'SIGTERM' });

    const drained = startShell();
    await drained.waitForOutput('ready');
    drained.child.kill('SIGTERM');
    await delay(2500);
    expect(drained.child.signalCode).toBe(null);
    await runShell('touch stop');
    expect(await drained.ended).toMatchObject({ stdout: 'ready\ngot TERM\ncleanup\n', signal: 'SIGTERM' });
  },
);

testProgram(
  'kill-timeout bounds the wait after a signal, and extends the wait after cancel',
  `let worker = within [kill-timeout: 60] {
     spawn { sh -c 'trap "sleep 2.5; : >drained; exit" TERM; : >started; sleep 300 & wait' }
   }
   sh -c 'until test -e started; do sleep 0.01; done'
   cancel $worker
   sh -c 'until test -e drained; do sleep 0.05; done'
   within [kill-timeout: 0.2] { ${createTrappingCommand('TERM')} }`,
  async ({ startShell }) => {
    await expectDeathBySigterm(startShell());
  },
);

testProgram(
  'SIGUSR1, SIGUSR2 and SIGWINCH reach the child, and the script continues',
  `${createTrappingCommand('USR1 USR2 WINCH')}
   echo continued`,
  async ({ startShell, runShell }) => {
    const { waitForOutput, child, ended } = startShell();
    await waitForOutput('ready');
    for (const signal of ['USR1', 'USR2', 'WINCH']) {
      child.kill(`SIG${signal}`);
      await waitForOutput(`got ${signal}`);
    }
    await runShell('touch stop');
    expect(await ended).toMatchObject({
      stdout: 'ready\ngot USR1\ngot USR2\ngot WINCH\ncontinued\n',
      status: 0,
    });
  },
);

testProgram(
  'a child that reloads on SIGHUP keeps running, and the script continues',
  `${createTrappingCommand('HUP')}
   echo continued`,
  async ({ startShell, runShell }) => {
    const { waitForOutput, child, ended } = startShell();
    await waitForOutput('ready');
    child.kill('SIGHUP');
    await waitForOutput('got HUP\n');
    child.kill('SIGHUP');
    await waitForOutput('got HUP\ngot HUP\n');
    await delay(2100);
    await runShell('touch stop');
    expect(await ended).toMatchObject({ stdout: 'ready\ngot HUP\ngot HUP\ncontinued\n', status: 0 });
  },
);

testProgram(
  'SIGINT and SIGQUIT to the program alone reach the child, and end the script',
  `${createTrappingCommand('INT QUIT')}
   echo never`,
  async ({ startShell, runShell }) => {
    for (const [signal, outcome] of Object.entries({ INT: { signal: 'SIGINT' }, QUIT: { status: 131 } })) {
      await runShell('rm -f stop');
      const { waitForOutput, child, ended } = startShell();
      await waitForOutput('ready');
      child.kill(`SIG${signal}`);
      await waitForOutput(`got ${signal}`);
      await runShell('touch stop');
      expect(await ended).toMatchObject({ stdout: `ready\ngot ${signal}\n`, ...outcome });
    }
  },
);

testProgram(
  'a signal reaches a sandboxed command, and not only its sandbox',
  `grant [net: false] { ${createTrappingCommand('USR1 TERM')} }`,
  async ({ startShell, runShell }) => {
    const { waitForOutput, child, ended } = startShell();
    await waitForOutput('ready');
    for (const signal of ['USR1', 'TERM']) {
      child.kill(`SIG${signal}`);
      await waitForOutput(`got ${signal}`);
    }
    await runShell('touch stop');
    expect((await ended).signal).toBe('SIGTERM');
  },
  { requiredPrograms: ['bwrap'] },
);

const PARALLEL_SLEEPS = `par { |name| sh -c 'echo $$ >"$0.new"; mv "$0.new" "$0"; exec sleep 300' $name } [a, b] 2`;

testProgram(
  "SIGKILL to the process group kills the children of par's jobs",
  PARALLEL_SLEEPS,
  async (session) => {
    const { signalGroup } = session.startShell();
    const pids = await waitUntil(() => ['a', 'b'].map(session.readFile));
    signalGroup('SIGKILL');
    await waitUntil(() => expect(pids.filter(isRunning)).toEqual([]));
  },
);

testProgram(
  "Ctrl-Z stops the children of par's jobs, and fg resumes them",
  PARALLEL_SLEEPS,
  async ({ startShell, readFile }) => {
    const { waitForOutput, writeInput, ended } = startShell(
      `exec script -qec "exec bash --norc -i" /dev/null`,
    );
    writeInput('prog\n');
    const pids = await waitUntil(() => ['a', 'b'].map(readFile));
    writeInput('\x1a');
    await waitForOutput('Stopped');
    await waitUntil(() => expect(pids.map(getProcessState)).toEqual(['T', 'T']));
    writeInput('fg; exit\n');
    await waitUntil(() => expect(pids.map(getProcessState)).toEqual(['S', 'S']));
    writeInput('\x03');
    await waitUntil(() => expect(pids.filter(isRunning)).toEqual([]));
    writeInput('exit\n');
    await ended;
  },
  UNDER_A_TERMINAL,
);

testProgram(
  'Ctrl-C reaches a sandboxed command once',
  `grant [net: false] { ${createTrappingCommand('INT')} }`,
  async ({ startTerminal, runShell }) => {
    const { waitForOutput, writeInput, ended } = startTerminal();
    await waitForOutput('ready');
    writeInput('\x03');
    await waitForOutput('got INT');
    await runShell('touch stop');
    const { stdout, status } = await ended;
    expect([stdout.match(/got INT/g).length, status]).toEqual([1, 130]);
  },
  { requiredPrograms: ['bwrap', 'script'] },
);
