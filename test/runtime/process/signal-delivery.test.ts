import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { waitUntil, expectDeathBySigterm, testProgram } from './harness.ts';

const SPIN = 'let spin = { |n| spin $[$n % 7 + 1] }';
const AS_PROCESS_1 = 'exec unshare --pid --fork --mount-proc --kill-child prog';
const IN_A_PID_NAMESPACE = {
  skip: spawnSync('unshare', ['--pid', '--fork', '--mount-proc', 'true']).status !== 0,
};

function listChildren(pid: number) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

testProgram(
  'one SIGTERM ends a tight loop of guards or redirects',
  `let id = { |x| $x }
   let guards = { |n| guard { id 1 } { id 2 }; guards $n }
   let redirects = { |n| echo $n > file; redirects $n }
   echo ready
   if !{equal $ARGS [guards]} { guards 0 } else { redirects 0 }`,
  async ({ startShell }) => {
    for (const loop of ['guards', 'redirects', 'guards', 'redirects', 'guards']) {
      await expectDeathBySigterm(startShell(`exec prog ${loop}`));
    }
  },
);

testProgram(
  'no echoed line is lost to a signal during a computation',
  `let count = { |n| if $[$n <= 1000] { echo $n }; count $[$n + 1] }
   ${SPIN}
   if !{equal $ARGS [same]} { count 1 } else { for !{range 1 1001} { |n| echo $n; if $[$n == 1000] { spin 0 } } }`,
  async ({ startShell, readFile }) => {
    for (const loop of ['same', 'nested']) {
      const { child, ended } = startShell(`exec prog ${loop} >${loop}`);
      await waitUntil(() => expect(readFile(loop)).toContain('\n1000\n'));
      child.kill('SIGTERM');
      expect((await ended).signal).toBe('SIGTERM');
      expect(readFile(loop).split('\n')).toHaveLength(1001);
    }
  },
);

testProgram(
  'no echoed line is missing from a later read',
  `for !{range 0 1000} { |_| echo 123456789 }
   let size = !{file-info out}[size]
   for !{range 0 1000} { |_| echo 123456789 }
   let lines = from-lines-list out
   echo $size !{length $lines} 1>&2`,
  async ({ runShell }) => expect((await runShell('prog >out')).stderr).toBe('10000 2000\n'),
);

testProgram(
  'a cleanup runs while standard output is a full socket',
  `let forever = { |line| echo $line; forever $line }
   guard { if !{equal $ARGS [command]} { /bin/true }; forever y } { echo cleaning; echo done > cleaned }`,
  async ({ startShell, readFile, runShell }) => {
    for (const before of ['command', 'nothing']) {
      await runShell('rm -f cleaned');
      const { waitForOutput, child } = startShell(`exec prog ${before} 2>&1`);
      await waitForOutput('y');
      child.stdout.pause();
      let previousCount;
      await waitUntil(async () => {
        const count = /wchar: (\d+)/.exec(readFileSync(`/proc/${child.pid}/io`, 'utf8'))[1];
        const isBlocked = count === previousCount;
        previousCount = count;
        expect(isBlocked).toBe(true);
      });
      child.kill('SIGTERM');
      await waitUntil(() => expect(child.signalCode).toBe('SIGTERM'));
      expect(readFile('cleaned')).toBe('done\n');
    }
  },
);

testProgram(
  'a signal is handled while the named pipe of a redirect is full',
  `let forever = { |line| echo $line; forever $line }
   if !{equal $ARGS [guard]} { !{ guard { forever y } { echo cleaning; touch cleaned } } >> pipe } else { forever y > pipe }`,
  async ({ startShell, readFile, runShell }) => {
    await runShell('mkfifo pipe');
    for (const form of ['plain', 'guard']) {
      const reader = startShell('exec <pipe; head -c 1000 >/dev/null; sleep 0.3; echo full; exec sleep 60');
      const { child, ended } = startShell(`exec prog ${form}`);
      await reader.waitForOutput('full');
      child.kill('SIGTERM');
      expect((await ended).signal).toBe('SIGTERM');
      reader.child.kill();
      await reader.ended;
    }
    expect(readFile('cleaned')).toBe('');
  },
);

testProgram(
  'a cleanup runs while the terminal is stopped by Ctrl-S',
  `let forever = { |line| echo $line; forever $line }
   guard { sh -c 'echo $PPID >pid'; ask ready; echo started > started; forever y } { echo done > cleaned }`,
  async ({ startTerminal, readFile }) => {
    const { waitForOutput, writeInput, ended } = startTerminal();
    await waitForOutput('ready');
    writeInput('\x13\n');
    await waitUntil(() => readFile('started'));
    process.kill(Number(readFile('pid')), 'SIGTERM');
    expect([(await ended).status, readFile('cleaned')]).toEqual([143, 'done\n']);
  },
  { requiredPrograms: ['script'] },
);

testProgram(
  'process 1 handles a signal in a CPU-bound loop',
  `${SPIN}
   echo ready
   spin 0`,
  async ({ startShell }) => {
    for (const [signal, status] of Object.entries({ SIGTERM: 143, SIGINT: 130 })) {
      const { waitForOutput, child, ended } = startShell(AS_PROCESS_1);
      await waitForOutput('ready');
      process.kill(listChildren(child.pid)[0], signal);
      expect((await ended).status).toBe(status);
    }
  },
  IN_A_PID_NAMESPACE,
);

testProgram(
  'process 1 reaps orphans, and keeps the statuses of its own children',
  `for [1, 2, 3] { |n| try { sh -c '(sleep 0.01 &); exit $0' $n } { |error| echo $error[status] } }
   sh -c '(sleep 0.01 & echo $! >orphan); while test -e /proc/$(cat orphan); do sleep 0.01; done; echo reaped'`,
  async ({ runShell }) =>
    expect(await runShell(AS_PROCESS_1)).toMatchObject({ stdout: '1\n2\n3\nreaped\n', status: 0 }),
  { ...IN_A_PID_NAMESPACE, backends: ['libc'] },
);

testProgram(
  'terminal settings that another process has made are preserved',
  `sh -c 'echo $PPID >pid; until test -e changed; do sleep 0.01; done'
   if !{equal $ARGS [signal]} { echo ready > ready; ask '' }`,
  async ({ startShell }) => {
    const pager = `until test -e pid; do sleep 0.01; done; stty -echo </dev/tty; : >changed`;
    const signaler = `until test -e ready; do sleep 0.01; done; kill \\$(cat pid)`;
    for (const pipeline of [`prog | { ${pager}; }`, `prog signal | { ${pager}; ${signaler}; }`]) {
      const { ended } = startShell(`rm -f pid changed; exec script -qec "${pipeline}; stty" /dev/null`);
      expect((await ended).stdout).toMatch(/-echo\s/);
    }
  },
  { requiredPrograms: ['script'] },
);
