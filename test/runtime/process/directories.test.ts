import { chmodSync } from 'node:fs';
import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

const RELEASES = `mkdir -p releases/7/bin releases/8/bin
   echo seven > releases/7/version
   echo eight > releases/8/version
   ln -s releases/7 current`;

/** Without these capabilities, permission bits apply to root too. */
const DROP_CAPABILITIES =
  process.getuid() === 0 ? 'setpriv --bounding-set=-dac_override,-dac_read_search' : '';

testProgramOutput(
  'after cd through a link, .. is the physical parent except for cd and absolute-path',
  `${RELEASES}
   let root = cwd
   printf 'b\\na\\n' > releases/x
   echo unrelated > x
   echo 'echo physical tool' > releases/tool
   chmod +x releases/tool
   cd current
   sort ../x > ../x
   cat < ../x
   ../tool
   within [env: [PATH: '..']] { tool }
   within [dir: ../8] { cat version }
   echo !{exists ../8} !{equal !{absolute-path ../x} "$root/x"}
   cd ..
   cat x`,
  'prog',
  'a\nb\nphysical tool\nphysical tool\neight\ntrue true\nunrelated\n',
);

testProgramOutput(
  'the script stays in its directory when the link is retargeted',
  `${RELEASES}
   let root = cwd
   cd current
   ln -sfn releases/8 "$root/current"
   cat version
   cat < version
   echo written > marker
   within [dir: bin] { cat ../version }
   echo !{exists "$root/releases/7/marker"} !{basename !{cwd}} !{basename !{printenv PWD}}
   cd ..
   echo !{equal !{cwd} $root}`,
  'prog',
  'seven\nseven\nseven\ntrue 7 7\ntrue\n',
);

testProgramOutput(
  'the script stays in its directory when that is renamed',
  `mkdir stage
   echo 'echo "$0"' > stage/hook
   chmod +x stage/hook
   let root = cwd
   cd stage
   mv ../stage ../live
   mkdir ../stage
   ./hook
   echo renamed > marker
   cat "$root/live/marker"
   for !{range 0 40} { |n| mkdir "$root/d$n"; within [dir: "$root/d$n"] { let _ = is-dir . } }
   within [dir: $root] { mv live final }
   cat marker
   try { within [dir: missing] { echo entered } } { |e| echo !{re-replace $root '' $e[message]} }`,
  'prog',
  './hook\nrenamed\nrenamed\nwithin dir: /final/missing: no such file or directory\n',
);

testProgramOutput(
  'the initial directory can be renamed',
  `mv ../before ../after
   echo text > file
   cat ../after/file
   echo !{basename !{cwd}}`,
  'mkdir before; cd before; prog',
  'text\nafter\n',
);

testProgramOutput(
  'parallel jobs keep their directories across a rename',
  `let root = cwd
   let move = { |n|
     mkdir "old$n"
     within [dir: "old$n"] { mv "$root/old$n" "$root/new$n"; echo $n > number }
     return !{int !{cat "new$n/number"}}
   }
   echo !{sum !{par $move !{range 0 20} 20}}`,
  'prog',
  '190\n',
);

testProgram(
  'a script can start in a removed directory',
  `/bin/echo started !{exists file}
   cd /
   /bin/pwd`,
  async ({ runShell }) => {
    // The wrapper of `ralc run` is a shell script, which warns about the directory on standard error.
    expect(await runShell('mkdir gone; cd gone; rmdir ../gone; prog')).toMatchObject({
      stdout: 'started false\n/\n',
      status: 0,
    });
  },
);

testProgramOutput(
  'a removed directory is not confused with a new one of the same name',
  `let root = cwd
   mkdir build
   cd build
   rmdir "$root/build"
   mkdir "$root/build"
   touch "$root/build/file"
   echo !{exists file} !{succeeds { test -e file }}
   cd "$root/build"
   echo !{exists file}`,
  'prog',
  'false false\ntrue\n',
);

testProgramOutput(
  'entering directories leaks no descriptor, and a directory that was left is not kept open',
  `mkdir a b
   let root = cwd
   let count-open = { sh -c 'ls -l /proc/$PPID/fd | grep -c "$0/[ab]$" || true' $root }
   for !{range 0 3000} { |n| cd a; cd ../b; within [dir: ../a] { let _ = is-dir . }; cd .. }
   let descend = { |n| if $[$n > 0] { within [dir: "$root/a"] { descend $[$n - 1] } } else { is-dir . } }
   echo !{descend 200}
   for !{range 0 100} { |n| await !{spawn { cd b; is-dir . }} }
   count-open
   guard { cd a; count-open } { count-open }`,
  'ulimit -n 64; prog',
  'true\n0\n1\n0\n',
);

testProgram(
  'a grant checks the file that the system call reaches',
  `${RELEASES}
   let root = cwd
   echo secret > releases/x
   cd current
   let report = { |body| try { !$body; echo allowed } { |e| echo denied !{re-match /proc $e[message]} } }
   grant [fs: [read: ["$root/x"]]] { report { from-string < ../x } }
   ln -sfn releases/8 "$root/current"
   grant [fs: [read: ["$root/releases/8"]]] { report { from-string < version } }
   grant [fs: [read: ["$root/releases/7"]]] { report { from-string < version } }`,
  async ({ runShell }) => expect((await runShell()).stdout).toBe('denied false\ndenied false\nallowed\n'),
);

testProgram(
  'commands start in a working directory that the user may not enter',
  `/bin/echo started
   echo piped | cat
   cd /
   /bin/pwd`,
  async ({ runShell, cwd }) => {
    const result = await runShell(`mkdir private; cd private; chmod 000 .; ${DROP_CAPABILITIES} prog`);
    chmodSync(`${cwd}/private`, 0o700);
    expect(result).toMatchObject({ stdout: 'started\npiped\n/\n', stderr: '', status: 0 });
  },
  { requiredPrograms: ['setpriv'] },
);

testProgram(
  'relative paths work beneath a directory that the user may not enter',
  `mkdir sub
   cd sub
   echo text >> file
   cat < file
   cd ..
   cat sub/file`,
  async ({ runShell, cwd }) => {
    const result = await runShell(
      `mkdir -p private/work; cd private/work; chmod 000 ..; ${DROP_CAPABILITIES} prog`,
    );
    chmodSync(`${cwd}/private`, 0o700);
    expect(result).toMatchObject({ stdout: 'text\ntext\n', stderr: '', status: 0 });
  },
  { requiredPrograms: ['setpriv'] },
);

testProgramOutput(
  'a worker keeps its directory after the parent task has left it',
  `let root = cwd
   mkdir stage
   echo staged > stage/file
   mkfifo gate
   let gate = spawn { cat "$root/gate" }
   cd stage
   let reader = spawn { await $gate; from-line < file }
   cd $root
   mv stage live
   echo open > gate
   echo !{await $reader}[value]`,
  'prog',
  'staged\n',
);
