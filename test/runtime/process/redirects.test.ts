import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

testProgramOutput(
  'a failed pipeline leaves the file of its last stage unchanged',
  `let save = { gzip > backup.gz }
   try { sh -c 'echo partial; exit 3' | gzip > backup.gz } { |_| }
   attempt { sh -c 'echo partial; exec >&-; sleep 0.1; exit 3' | save }
   sh -c 'echo half; kill -PIPE $$' | sort > backup.gz`,
  'echo old >backup.gz; prog 2>/dev/null; echo $?; cat backup.gz; ls -A',
  '141\nold\nbackup.gz\n',
);

testProgramOutput(
  'a retried command rereads its input and leaves only its last output',
  `let copy = { sh -c 'rm tried 2>/dev/null && exec cat; touch tried; head -c 70000; exit 1' }
   retry 2 $copy < dump > from-file
   cat dump | retry 2 $copy > from-pipe`,
  'seq 300000 >dump; prog; cmp dump from-file && cmp dump from-pipe && ls -A',
  'dump\nfrom-file\nfrom-pipe\n',
);

testProgramOutput(
  'retries in a loop neither consume piped input nor accumulate descriptors',
  `seq 100000 | !{ for !{range 0 60} { |_| retry 2 { sh -c 'read line' } }; wc -l }`,
  'ulimit -n 64; prog',
  '99940\n',
);

testProgram(
  'a cancelled command leaves its log as FILE.failed',
  `sh -c 'echo reason >&2; kill -TERM $PPID; exec sleep 300' > log 2> log`,
  async ({ runShell }) => {
    const { stdout, stderr } = await runShell('echo old >log; prog; echo $?; cat log log.failed');
    expect(stdout).toBe('143\nold\nreason\n');
    expect(stderr).toContain('the output is in log.failed');
  },
);

testProgramOutput(
  'a watch worker continues writing to a file that has been committed',
  `let worker = watch job { sh -c 'until [ -e committed ]; do sleep 0.01; done; echo late' } > log
   touch committed
   let _ = await $worker`,
  'echo old >log; ln log link; prog; cat link',
  '[job] late\n',
);

testProgramOutput(
  'a status outside 1 to 255 is never reported as success',
  `let [form, text] = $ARGS
   if !{equal $form exit} { exit !{int $text} } else { fail [status: !{int $text}] }`,
  'for args in "exit 256" "exit -256" "fail 512" "fail -1"; do prog $args 2>/dev/null; echo $?; done',
  '255\n255\n255\n255\n',
);
