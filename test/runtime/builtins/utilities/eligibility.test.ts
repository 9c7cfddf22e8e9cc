import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { isProtectedName } from '../../../../runtime/builtins/utilities/remove-directory.ts';
import { createScratchDirectory, executeProcess, runRalc } from '../../../support/processes.ts';
import { testProgram } from '../../process/harness.ts';
import { SPAWNS } from './support.ts';

const SET_UP = String.raw`
  printf 'one\ntwo\n' >f; mkdir -p tree/sub; mkfifo fifo; ln -s /dev/stdin input-link; ln -s "$(printf 'caf\351')" latin1
  head -c 3000000 /dev/zero | tr '\0' '\n' >large; truncate -s 100000 sparse`;

/** Each case is a command, its output, and whether it starts a process. */
const CASES: [string, string, boolean][] = [
  ['basename a/b', 'b', false],
  ['^basename a/b', 'b', true],
  ['/usr/bin/basename a/b', 'b', true],
  ['basename --mult a/b', 'b', true],
  ['within [env: [RALC_UTILITIES: system]] { basename a/b }', 'b', true],
  ['within [env: [POSIXLY_CORRECT: 1]] { basename a/b }', 'b', true],
  ['within [handlers: [basename: { |args| basename ...$args x }]] { basename a/bx }', 'b', false],
  ['grant [exec: [basename: allow]] { basename a/b }', 'b', false],
  ['try { grant [exec: [cat: allow]] { rm f } } { |_| wc -l f }', '2 f', false],
  ['try { tee ...[[1]] > refused } { |_| echo !{exists refused} }', 'false', false],
  ["printf '%.1f\\n' 0.26", '0.3', false],
  ["within [env: [LC_ALL: 'xx_XX']] { printf '%.1f\\n' 0.26 }", '0.3', true],
  ['cat < f | tee copy | tail -n 1', 'two', false],
  ['cat << "text\\n" > copy; cat copy', 'text', false],
  ['!{ head -n 1 > /dev/null; echo !{from-line} } < f', 'two', false],
  ['for !{range 0 300} { |_| seq 3 | cat | tee copy > /dev/null }; wc -l < copy', '3', false],
  ['tail -n 1 large | wc -c; wc -c large; head -n 1 large | wc -c', '1\n3000000 large\n1', false],
  ['wc -l large', '3000000 large', true],
  ['echo !{cat large | fold-lines { |count _| $[$count + 1] } 0}', '3000000', false],
  ['cat large | head -n 2 | wc -l', '2', false],
  ['cat large | wc -l', '3000000', true],
  ['^seq 500000 > numbers; cat numbers | cmp - numbers; cat numbers | tail -n 1', '500000', true],
  ['^cat large | wc -l', '3000000', true],
  ['^cat large | tail -n 3 | wc -c', '3', true],
  ['^seq 500000 | wc -lc', ' 500000 3388895', true],
  ['^seq 500000 | tail -n 2; ^seq 500000 | tail -c 9', '499999\n500000\n9\n500000', true],
  // The last line starts in the part that is read in process, and ends in the part that the system's program reads.
  ["!{ echo first; ^tr '\\n' x < large; echo } | tail -n 1 | wc -c", '3000001', true],
  ['yes | head -n 2', 'y\ny', true],
  ['seq 10000 | ^head -n 1', '1', true],
  ['cp sparse copy; wc -c copy', '100000 copy', true],
  [
    'mkdir -p a/b; touch a/b/c; ln -s ../tree a/link; rm -r a/; echo !{exists a} !{exists tree/sub}',
    'false true',
    false,
  ],
  ['touch ...!{map { |n| "tree/sub/$n" } !{range 0 64}}; rm -r tree; echo !{exists tree}', 'false', true],
  ['let writer = spawn { echo piped >~ fifo }; cat fifo; let _ = await $writer', 'piped', true],
  ['cat /dev/stdin << "a\\n"; cat input-link << "b\\n"', 'a\nb', true],
  ['head -n 1 /proc/self/status', 'Name:\thead', true],
  ['within [dir: /proc] { cat self/comm }', 'cat', true],
  ['readlink latin1 | wc -c', '5', true],
  ['try { cat f >> f 2> /dev/null } { |error| echo $error[message] }', 'cat: exited with status 1', true],
  ['try { test -d f } { |error| echo $error[message] }', 'test: exited with status 1', false],
  ['try { cat f > /dev/full } { |error| echo $error[status] }', '1', false],
  ['touch a b; try { rm a none b 2> /dev/null } { |_| echo !{exists a} !{exists b} }', 'false false', true],
  [
    'let report = audit { basename a/b }; echo $report[children][0][origin] !{length $report[children]}',
    'b\nexternal 1',
    false,
  ],
];

testProgram(
  'a call runs in process only if that is exact',
  SPAWNS + CASES.map(([command]) => `echo !{spawns { ${command}; return unit }}\necho ---`).join('\n'),
  async ({ runShell }) => {
    const { stdout, stderr } = await runShell(`${SET_UP}; LC_ALL=C prog <f`);
    expect(stderr).toBe('');
    const outputs = stdout.split('---\n');
    expect(CASES.map(([command], index) => [command, outputs[index]])).toEqual(
      CASES.map(([command, output, spawns]) => [command, `${output}\n${spawns}\n`]),
    );
  },
);

test("`rm -r` leaves `/`, `.` and `..` to the system's program", () => {
  const protectedPaths = ['/', '//', '.', './', '..', 'a/.', 'a/..//', '/a/../'];
  expect([...protectedPaths, 'a', 'a/', '...', '../a', '.a'].filter(isProtectedName)).toEqual(protectedPaths);
});

test('a mock is found as soon as the script has put it on PATH', async () => {
  const installers = [
    'cp source bin/dirname; dirname a/b; chmod +x bin/dirname',
    'cp mock bin/dirname',
    'cp mock moved; dirname a/b; mv moved bin/dirname',
    'ln mock bin/dirname',
    'cp source target; ln -s ../target bin/dirname; dirname a/b; chmod 700 target',
    'install mock bin/dirname',
    'cp -p mock bin/dirname',
  ];
  const script = '#!/bin/sh\necho mock\n';
  const cwd = createScratchDirectory({ source: script, mock: script, 'bin/other': '' });
  const steps = installers.map((installer) => `dirname a/b; ${installer}; dirname a/b; rm bin/dirname`);
  const { stdout, stderr } = await runRalc(['run', '-c', `chmod +x mock\n${steps.join('\n')}`], {
    cwd,
    env: { PATH: `${cwd}/bin:/usr/bin:/bin` },
  });
  expect(stderr).toBe('');
  expect(stdout.replaceAll('\n', ' ')).toBe('a a mock a mock a a mock a mock a a mock a mock a mock ');
});

const canMount = spawnSync('unshare', ['--mount', 'true']).status === 0;

test.skipIf(!canMount)("a system program that is not GNU's is started", async () => {
  const cwd = createScratchDirectory({
    'main.ral': 'rm file',
    file: '',
    wrapper: '#!/bin/sh\necho protected',
  });
  expect(await runRalc(['build', 'main.ral', '-o', 'main'], { cwd })).toMatchObject({ status: 0 });
  const script = 'chmod +x wrapper && mount --bind wrapper /bin/rm && "$0" main && ls file';
  expect(
    await executeProcess('unshare', ['--mount', 'sh', '-c', script, process.execPath], { cwd }),
  ).toMatchObject({
    stdout: 'protected\nfile\n',
    stderr: '',
  });
});

test('a trace shows each call once, with its own arguments', async () => {
  const cwd = createScratchDirectory();
  const source = 'mkdir a; attempt { mkdir b a c 2> /dev/null }';
  const { stderr } = await runRalc(['run', '--trace', '-c', source], { cwd });
  expect(stderr.replace(/, \d+\.\d ms| {2}at .*/g, '').split('\n')).toEqual([
    `+ mkdir a  (in ${cwd})`,
    '- mkdir a  (status 0)',
    `+ mkdir b a c  (in ${cwd})`,
    '- mkdir b a c  (status 1)',
    '',
  ]);
});

test('an unknown RALC_UTILITIES is a failure', async () => {
  const { stderr, status } = await runRalc(['run', '-c', 'seq 1'], { env: { RALC_UTILITIES: 'off' } });
  expect(stderr).toContain("RALC_UTILITIES must be system or empty, not 'off'");
  expect(status).toBe(1);
});
