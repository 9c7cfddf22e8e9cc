import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

testProgramOutput(
  'arguments are passed unchanged to a child and to the script',
  `printf '<%s>' ...['x y', '', '*', "it's", '$(id)', '-n', 'é€😀']
   printf '[%s]' ...$ARGS`,
  'prog --env-file nope --help --version -- -e',
  "<x y><><*><it's><$(id)><-n><é€😀>[--env-file][nope][--help][--version][--][-e]",
);

testProgram(
  'a failed spawn reports its cause',
  `let report = { |body| try $body { |e| echo $e[status] $e[message] } }
   mkdir tools
   echo text > tools/plain
   echo '#!/no/such/interpreter' > orphan
   chmod +x orphan
   let huge = head -c 200000 /dev/zero | tr '\\0' x
   report { no-such-command }
   report { ./no-such-file }
   report { ./orphan }
   report { ./tools/plain }
   report { ./tools }
   report { within [env: [PATH: '.']] { tools } }
   report { ./orphan/below }
   report { within [env: [PATH: tools]] { plain } }
   report { /bin/echo $huge }
   report { sh -c 'kill -KILL $$' }`,
  async ({ runShell, cwd }) => {
    expect((await runShell()).stdout.split('\n')).toEqual([
      '127 no-such-command: command not found',
      '127 ./no-such-file: command not found',
      '127 ./orphan: its interpreter /no/such/interpreter does not exist',
      '126 ./tools/plain: permission denied',
      '126 ./tools: permission denied',
      '127 tools: command not found',
      '127 ./orphan/below: not a directory',
      `126 plain: permission denied: ${cwd}/tools/plain has no execute permission`,
      '127 /bin/echo: argument list too long',
      '137 sh: killed by signal 9 (SIGKILL)',
      '',
    ]);
  },
);

testProgramOutput(
  'an executable with no #! line is a shell script',
  `echo 'echo "$#: $1"' > plain
   chmod +x plain
   ./plain 'a b'`,
  'prog',
  '1: a b\n',
);

testProgramOutput(
  'a script runs as soon as it is written, while workers spawn',
  `let write-and-run = { |n|
     echo "#!/bin/sh\\necho $n" > "script$n"
     chmod +x "script$n"
     let output = env "./script$n"
     within [env: [PATH: '.']] { ^script0 > /dev/null }
     return !{int $output}
   }
   write-and-run 0
   echo !{sum !{par $write-and-run !{range 1 41} 8}}`,
  'prog',
  '820\n',
);

testProgram(
  'a low descriptor limit suffices, and exhausting it is a catchable failure',
  `for !{range 0 200} { |n| let text = /bin/echo $n | cat }
   echo captured
   try { par { |n| let text = sleep 0.3; return $n } !{range 0 500} 0; echo completed } { |e| echo $e[message] }
   try { par { |n| echo $n | cat | from-line } !{range 0 100} 0; echo completed } { |e| echo $e[message] }
   echo !{/bin/echo recovered}`,
  async ({ runShell }) => {
    const { stdout, stderr, status } = await runShell('ulimit -n 64; prog');
    expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
    expect(stdout).toMatch(/^captured\n((completed|.*: too many open files)\n){2}recovered\n$/);
  },
);

testProgram(
  'a child starts with no extra descriptors, and no blocked or ignored signals',
  `let inspect = { ls /proc/self/fd; grep -E '^Sig(Blk|Ign)' /proc/self/status }
   inspect
   !{ echo unread | inspect | cat } 2> log < /dev/null
   to-bytes !{await !{spawn $inspect}}[stdout]`,
  async ({ runShell }) => {
    // The descriptors that the test process inherited are passed on, as in any shell.
    const { stdout: descriptors } = await runShell('ls /proc/self/fd');
    const expected = `${descriptors}SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\n`;
    expect((await runShell()).stdout).toBe(expected.repeat(3));
  },
);

testProgramOutput(
  'workers have their own directories',
  `mkdir a b
   let get-directory = { |name| within [dir: $name] { let actual = sh -c 'sleep 0.05; basename "$(pwd -P)"'; return $actual } }
   echo !{par $get-directory [a, b] 2}
   within [dir: a] { sh -c 'test "$(readlink /proc/$PPID/cwd)/a" = "$PWD" && echo unchanged' }`,
  'prog',
  '[a, b]\nunchanged\n',
);

testProgramOutput(
  'twelve children run concurrently',
  `let barrier = { |n| sh -c ': >"here$0"; until test "$(ls | wc -l)" = 12; do sleep 0.05; done' $n; return unit }
   par $barrier !{range 0 12} 12
   echo passed`,
  'prog',
  'passed\n',
);

testProgram(
  'RALC_BACKEND selects the backend, which the first spawn loads without leaving a temporary file',
  `let loaded = { re-match 'koffi|ralc-[0-9]+-' !{from-string < /proc/self/maps} }
   echo !{loaded}
   /bin/true
   echo !{loaded} $ENV[RALC_BACKEND]
   ls -A`,
  async ({ runShell }) => {
    expect((await runShell('TMPDIR=$PWD prog')).stdout).toMatch(/^false\n(true libc|false portable)\n$/);
    expect((await runShell('RALC_BACKEND=other prog')).stderr).toContain('must be libc or portable');
    expect((await runShell('TMPDIR=/no/such/directory RALC_BACKEND= prog')).status).toBe(0);
  },
);

testProgramOutput(
  'a command that is installed earlier on the path is the next one found',
  `mkdir first
   within [env: [PATH: "$CWD/first:$ENV[PATH]"]] {
     basename /old
     echo 'echo new' > first/basename
     chmod +x first/basename
     basename /old
   }`,
  'prog',
  'old\nnew\n',
);

testProgram(
  "the program's inherited descriptors reach its children",
  `ls /proc/self/fd < /dev/null
   sh -c 'echo logged >&3; cat <&4; echo locked >&9' 2>&1 > out`,
  async ({ runShell, readFile }) => {
    const redirects = '3>log 4<&0 9>lock';
    const { stdout } = await runShell(`ls /proc/self/fd ${redirects}`);
    expect(await runShell(`echo piped | prog ${redirects}`)).toMatchObject({ stdout, stderr: '', status: 0 });
    expect(['log', 'out', 'lock'].map(readFile)).toEqual(['logged\n', 'piped\n', 'locked\n']);
  },
);
