import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

testProgramOutput(
  'children receive OS pipes',
  `printf "hi\\n" | cat /dev/stdin
   echo ral | cat /dev/stdin
   cat /dev/stdin << "here\\n"
   let x = sh -c 'echo captured >/dev/stdout'
   echo $x
   let y = sh -c 'echo 1; echo 2 >&2; echo 3' 2>&1
   echo $y`,
  'prog',
  'hi\nral\nhere\ncaptured\n1\n2\n3\n',
);

testProgramOutput(
  'a pipe that the program inherits is not confused with one that it creates',
  `for !{range 0 20} { |n| let text = /bin/echo $n }
   echo done`,
  `bash -c 'prog 200>&1' | cat`,
  'done\n',
  { requiredPrograms: ['bash'] },
);

testProgramOutput(
  'children also receive OS pipes where /bin/sh is bash',
  `for !{range 0 12} { |_| yes | cat /dev/stdin | head -n1 }`,
  'bwrap --dev-bind / / --ro-bind "$(command -v bash)" "$(realpath /bin/sh)" prog',
  'y\n'.repeat(12),
  { requiredPrograms: ['bash', 'bwrap'] },
);

testProgramOutput(
  'a producer that ends on a broken pipe does not fail the pipeline',
  `let forever = { |line| echo $line; forever $line }
   let spawning = { |line| /bin/echo $line; spawning $line }
   yes | sh -c 'sleep 0.2; head -n2'
   forever ral | sh -c 'sleep 0.2; head -n2'
   spawning child | head -n2
   yes | map-lines { |line| upper $line } | head -n1
   yes | echo unread
   forever ral | echo unread`,
  'prog',
  'y\ny\nral\nral\nchild\nchild\nY\nunread\nunread\n',
);

testProgramOutput(
  'the first failing stage is reported',
  `try { sh -c 'exit 3' | cat } { |e| echo $e[status] }
   try { sh -c 'cat; exit 4' << '' | sh -c 'cat; exit 5' } { |e| echo $e[status] }
   try { sh -c 'exit 141' | cat } { |e| echo $e[status] }
   try { sh -c 'until test -e second; do sleep 0.01; done; exit 6' | sh -c ': >second; exit 7' } { |e| echo $e[status] }`,
  'prog',
  '3\n4\n141\n6\n',
);

testProgramOutput(
  'no output is lost when the program fails',
  `to-string !{head -c 1000000 /dev/zero | tr '\\0' x}
   fail [status: 4]`,
  '{ prog 2>/dev/null; echo $? >status; } | { sleep 0.3; wc -c; }; cat status',
  '1000000\n4\n',
);

testProgramOutput(
  'no output is lost at exit',
  `for !{range 0 100000} { |_| echo abcdefghi }
   exit 3`,
  '{ prog; echo $? >status; } | { sleep 0.5; wc -c; }; cat status',
  '1000000\n3\n',
);

testProgramOutput(
  'a program exits silently with status 141 when the read end of its output is closed',
  `let forever = { |line| echo $line; forever $line }
   if !{equal $ARGS [ral]} { forever y }
   elsif !{equal $ARGS [external]} { yes }
   else { guard { yes | map-lines $upper } { echo cleaned > log } }`,
  'for kind in ral external mixed; do { prog $kind; echo $? >status; } | head -n1; cat status; done; cat log',
  'y\n141\ny\n141\nY\n141\ncleaned\n',
);

const ORDERED = `${'n\n'.repeat(300)}a\nb\nw\nc\n`;
testProgramOutput(
  'output keeps program order',
  `for !{range 0 300} { |_| echo n }
   echo a; /bin/echo b; echo w 1>&2; echo c`,
  'prog >log 2>&1; cat log; prog 2>&1 | cat',
  ORDERED + ORDERED,
);

testProgramOutput(
  'no output stays buffered while the program waits for input',
  `for !{range 0 1000} { |n| echo $n }
   let reply = from-line
   echo $reply 1>&2`,
  'mkfifo back; prog <back 2>reply | { head -n1000 | tail -n1; } >back; cat reply',
  '999\n',
);

testProgramOutput(
  'shared descriptors are left blocking',
  `echo a; /bin/echo b
   let input = await !{spawn { return 1 }}
   guard { let text = from-string; grep flags /proc/self/fdinfo/0 | grep -c '[4-7]...$' ? echo 0 } { return unit }`,
  'echo input | { prog >/dev/null; prog | tail -n1; prog; seq 300000; } | { sleep 1; sed -n "1p;\\$p;\\$="; }',
  '0\n300000\n300005\n',
);

testProgramOutput(
  'standard error stays blocking while the program uses pipes of its own',
  `let show = { echo !{re-match 'flags:.*[4-7]...\\n' !{from-string < /proc/self/fdinfo/2}} }
   let captured = /bin/echo text 2> /dev/null
   show
   to-string !{head -c 200000 /dev/zero} | sh -c 'sleep 0.05; cat >/dev/null' 2> /dev/null
   show`,
  'prog 2>&1 | cat',
  'false\nfalse\n',
);

const NON_BLOCKING = `perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) for *STDIN, *STDOUT; exec "prog"'`;
testProgramOutput(
  'inherited non-blocking descriptors can be read and written',
  `let text = from-string
   for !{range 0 50000} { |_| echo $text }
   seq 50000`,
  `{ sleep 0.3; printf late; } | ${NON_BLOCKING} | { sleep 1; sed -n '1p;$='; }`,
  'late\n100000\n',
  { requiredPrograms: ['perl'] },
);

testProgramOutput(
  'a large here string never deadlocks',
  `let megabyte = head -c 1000000 /dev/zero | tr '\\0' x
   ^true << $megabyte
   wc -c << $megabyte
   cat << $megabyte | cat | wc -c`,
  'prog',
  '1000000\n1000000\n',
);

testProgramOutput(
  'input is read only on demand',
  `sh -c 'read a'; cat
   printf "1\\n2\\n" | !{ sh -c 'read a'; to-string !{from-string} }
   !{ sh -c 'read a'; cat } << "3\\n4\\n"
   !{ echo 5; /bin/echo 6; echo 7 } | !{ sh -c 'read a'; cat }`,
  'printf "one\\ntwo\\n" | prog',
  'two\n2\n4\n6\n7\n',
);

testProgramOutput(
  'a character split across writes is decoded intact',
  `let split = { sh -c 'printf "\\342\\202"; sleep 0.1; printf "\\254\\n"' }
   let captured = split
   echo $captured
   split | map-lines { |line| return "<$line>" }`,
  'prog',
  '€\n<€>\n',
);

testProgram(
  'memory use is bounded, independent of the size of a stream',
  `let line = head -c 999 /dev/zero | tr '\\0' x
   yes $line | head -c 250000000 | map-lines { |text| return $text } | sh -c 'sleep 0.5; wc -c'
   sh -c 'head -c 1000000000 /dev/zero >&2'
   sh -c 'grep VmHWM /proc/$PPID/status'`,
  async ({ runShell }) => {
    const { stdout, status } = await runShell('prog 2>/dev/null');
    const [count, peak] = stdout.match(/\d+/g).map(Number);
    expect({ count, status }).toEqual({ count: 250_000_000, status: 0 });
    expect(peak).toBeLessThan(200_000);
  },
);

testProgram(
  "a child's own background job is waited for only by a capture",
  `sh -c 'sleep 300 & echo hi' >~ log 2>&1
   echo returned
   let text = sh -c 'sleep 300 & : >ready' 2> /dev/null
   echo never`,
  async ({ startShell, runShell }) => {
    const { child, ended, signalGroup } = startShell();
    await runShell('until test -e ready; do sleep 0.01; done');
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ stdout: 'returned\n', signal: 'SIGTERM' });
    signalGroup('SIGKILL');
  },
);

testProgramOutput(
  'a capture of any size ends with its last writer',
  `for [0, 1, 65535, 65536, 65537, 131072] { |size| echo !{length !{head -c $size /dev/zero}} }
   echo !{sh -c '{ sleep 0.1; echo late; } & printf early-'}`,
  'prog',
  '0\n1\n65535\n65536\n65537\n131072\nearly-late\n',
);

testProgramOutput(
  'output that is queued for a full pipe keeps its order, and none is lost',
  `let block = seq 30000
   let write = { echo $block; echo warning 1>&2; /bin/echo child; echo $block; echo last 1>&2 }
   guard $write { echo cleanup }
   for [1] { |_| /bin/true; write }
   exit 3`,
  `{ prog 2>&1; echo $?; } | { sleep 0.5; cat; } >got
   write() { seq 30000; echo warning; echo child; seq 30000; echo last; }
   { write; echo cleanup; write; echo 3; } | cmp - got && echo same`,
  'same\n',
);

testProgramOutput(
  'a worker runs while the output is full',
  `let block = seq 30000
   let worker = spawn { sleep 0.05; touch ran }
   echo $block
   await $worker`,
  'prog | { until test -e ran; do sleep 0.01; done; wc -l; }',
  '30000\n',
);
