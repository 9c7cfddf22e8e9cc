import { expect } from 'vitest';
import { testProgram, testProgramOutput } from './harness.ts';

testProgramOutput(
  'exec runs the cleanups first, in the scope and with the redirects of the call',
  `echo pending
   mkdir work
   echo input > data
   let _ = spawn { guard { touch started; sleep 300 } { echo worker >> order } }
   wait-until 30 { is-file started }
   guard {
     try { exec ./missing } { |error| echo $error[status] }
     try { exec ./data } { |error| echo $error[status] }
     guard {
       within [dir: work, env: [A: 1], unset-env: [B]] {
         exec sh -c 'cat - ../order; basename "$(pwd -P)"; echo "$A$B" "$@"; echo error >&2; exit 3' sh 007 ...$ARGS < ../data 2>&1 >> ../log
       }
     } { echo inner >> order; rm data }
   } { sh -c 'echo outer >> order' }
   echo unreached`,
  `B=2 prog 'x y'; echo $?; cat log`,
  'pending\n127\n126\nerror\n3\ninput\ninner\nouter\nworker\nwork\n1 007 x y\n',
);

testProgramOutput(
  'exec keeps the process id and inherited descriptors, and resets the signals',
  `printf 'echo "$(($1 - $$))"; grep -E "^Sig(Blk|Ign)" /proc/self/status; echo kept >&3' > script
   chmod +x script
   exec ./script ...$ARGS`,
  `sh -c 'exec prog $$' 3>&1`,
  '0\nSigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\nkept\n',
  { backends: ['libc'] },
);

testProgramOutput(
  'exec passes on the status from a > redirect, a stage, a worker and an audit',

  `let run = { |name|
       if !{equal $name file} { exec echo committed > file }
       if !{equal $name stage} { exec yes | head -n1 }
       if !{equal $name failure} { exec echo lost | sh -c 'cat > /dev/null; exit 5' 2> /dev/null }
       if !{equal $name worker} { let _ = await !{spawn { exec sh -c 'exit 6' }} }
       let _ = audit { exec sh -c 'exit 7' }
     }
     run $ARGS[0]`,
  'for name in file stage failure worker audit; do prog $name 2> /dev/null; echo $?; done; cat file',
  '0\ny\n0\n5\n6\n7\ncommitted\n',
);

testProgram(
  'the command of exec gets each signal, and decides how the process ends',
  `exec sh -c 'for s in TERM INT HUP USR1 ALRM TSTP; do trap "echo $s" $s; done; echo ready; while :; do sleep 0.05; done'`,
  async ({ startShell }) => {
    const { child, waitForOutput, ended } = startShell();
    await waitForOutput('ready');
    for (const name of ['TERM', 'INT', 'HUP', 'USR1', 'ALRM', 'TSTP']) {
      child.kill(`SIG${name}`);
      await waitForOutput(name);
    }
    child.kill('SIGUSR2');
    const stdout = 'ready\nTERM\nINT\nHUP\nUSR1\nALRM\nTSTP\n';
    expect(await ended).toMatchObject({ stdout, stderr: '', signal: 'SIGUSR2' });
  },
);

testProgramOutput(
  'a failed cleanup keeps exec from starting its command',
  `try { guard { exec echo started } { fail [status: 4, message: 'locked'] } } { |_| echo caught }`,
  'prog 2> error; echo $?; grep -c locked error',
  '4\n1\n',
);

testProgramOutput(
  'with-timeout ends descendants, and interrupts a read',
  `attempt { with-timeout 0.5 { sh -c 'sleep 300 & echo $! > pid; wait' } }
   try { with-timeout 0.1 { let _ = from-line } } { |error| echo $error[status]; return unit }`,
  `mkfifo input; prog 0<> input; [ ! -s pid ] || ! grep -qs ') S ' /proc/$(cat pid)/stat`,
  '124\n',
);
