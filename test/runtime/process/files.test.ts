import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

testProgram(
  'an atomic write that fails, is interrupted or runs out of space leaves the old file',
  `let [scenario] = $ARGS
   if !{equal $scenario fails} { sh -c 'echo new; exit 3' > f }
   elsif !{equal $scenario waits} { sh -c 'echo new; kill -TERM $PPID; exec sleep 300' > f }
   elsif !{equal $scenario stage} { !{ echo new | sh -c 'cat; exit 4' } > f }
   elsif !{equal $scenario child} { head -c 9000000 /dev/zero > f }
   else { for !{range 0 900000} { |_| echo abcdefghi } > f }`,
  async ({ runShell }) => {
    for (const [scenario, status] of Object.entries({ fails: 3, stage: 4, waits: 143, child: 153, ral: 1 })) {
      // A file size limit simulates a full disk.
      const outcome = await runShell(`echo old >f; ulimit -f 8000; prog ${scenario}; echo $?; cat f; ls -A`);
      expect(outcome.stdout).toBe(`${status}\nold\nf\n`);
      expect(outcome.stderr).toContain('error');
    }
  },
);

testProgramOutput(
  'an atomic write keeps links and modes',
  `sort f > f
   echo through > link
   echo made > dangling
   sh -c 'stat -L -c %a /dev/stdout' > secret
   echo text > shared
   echo text > fresh
   /bin/echo lost > /dev/null`,
  `printf 'b\\na\\n' >f; echo old >target; ln -s target link; ln -s new dangling
   touch secret shared; chmod 600 secret; chmod 775 shared; umask 027
   prog; cat f target new secret; stat -c '%a %F' secret shared fresh link /dev/null`,
  'a\nb\nthrough\nmade\n600\n600 regular file\n775 regular file\n640 regular file\n' +
    '777 symbolic link\n666 character special file\n',
);

testProgram(
  'a full device is never a silent success',
  `try { echo x > /dev/full } { |e| echo $e[message] 1>&2 }
   try { for !{range 0 500} { |n| echo $n } > /dev/full } { |e| echo $e[status] 1>&2 }
   echo x`,
  async ({ runShell }) => {
    const { stderr, status } = await runShell('prog >/dev/full');
    expect(status).toBe(1);
    expect(stderr).toContain('cannot write to /dev/full: no space left on device\n1\n');
    expect(stderr).toContain('cannot write to standard output: no space left on device');
  },
);

testProgramOutput(
  'a rejected call opens no output',
  `let replace = { |v| cat $v > old; return unit }
   let append = { |v| cat $v >> new 2> errors; return unit }
   attempt { replace [1] }
   attempt { append [1] }
   attempt { no-such-command >~ old }`,
  'echo kept >old; prog; cat old; ls -A',
  'kept\nold\n',
);

testProgramOutput(
  'a named pipe connects two workers, for large output and for a reader that exits early',
  `mkfifo named
   let reader = spawn { length !{from-string < named} }
   !{ to-string !{head -c 300000 /dev/zero}; printf x; echo } > named
   echo !{await $reader}[value]
   let forever = { |line| echo $line; forever $line }
   let _early-reader = spawn { head -n1 < named }
   forever y > named`,
  'prog; echo $?',
  '300002\n141\n',
);

testProgramOutput(
  'streams can be swapped, and named as devices',
  `sh -c 'echo out; echo err >&2' 2>&1 > file
   sh -c 'echo moved' 1>&2
   echo named > /dev/stdout
   echo warning > /dev/stderr
   echo numbered | cat < /dev/fd/0 > /dev/fd/1`,
  'prog >out 2>err; cat out; echo; cat err; echo; cat file',
  'err\nnamed\nnumbered\n\nmoved\nwarning\n\nout\n',
);
