import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

const isRoot = process.getuid?.() === 0;
const canMount = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;

const WRITE_EACH = 'for $ARGS { |path| echo new > $path }';

testProgram(
  '`>` keeps the ACL and extended attributes, and inherits a default ACL only for a new file, as bash does',
  WRITE_EACH,
  async ({ runShell }) => {
    const { stdout, stderr } = await runShell(`
      for writer in bash ral; do
        mkdir $writer; cd $writer
        for name in acl denied plain tagged; do echo old >$name; done
        chmod 600 acl; setfacl -m u:1234:rw acl; setfacl -m u:1234:--- denied; chmod 640 plain
        setfattr -n user.origin -v 0x00ff tagged; setfattr -n user.empty tagged
        setfacl -d -m u:4321:rwx .
        set -- acl denied plain tagged created
        if [ $writer = ral ]; then prog "$@"; else for name; do echo new >$name; done; fi
        { ls -A; cat "$@"; getfacl -n "$@"; getfattr -d -e hex "$@"; } >../$writer.txt
        cd ..
      done
      diff bash.txt ral.txt >&2; cat ral.txt`);
    expect(stderr).toBe('');
    expect(stdout).toContain('user:1234:rw-\ngroup::---\n');
    expect(stdout).toContain('user.origin=0x00ff');
  },
  { requiredPrograms: ['setfacl', 'setfattr'] },
);

testProgramOutput(
  '`>` updates every hard link, with longer and with shorter content',
  'seq 3 > longer\necho 1 > shorter',
  'echo 0 >longer; seq 9 >shorter; ln longer a; ln shorter b; prog; cat a b',
  '1\n2\n3\n1\n',
);

testProgramOutput(
  '`>` keeps the owner, with and without the privilege to change it',
  WRITE_EACH,
  `echo old >a; echo old >b; chown 1234:4321 a b; chmod 666 a b
   prog a; setpriv --bounding-set -chown,-fowner prog b; cat a b; stat -c '%u:%g %a' a b; ls -A`,
  'new\nnew\n1234:4321 666\n1234:4321 666\na\nb\n',
  { skip: !isRoot, requiredPrograms: ['setpriv'] },
);

testProgramOutput(
  '`>` writes a file whose mode cannot be copied, and a file in a read-only directory',
  WRITE_EACH,
  `mkdir fixed; echo old >fixed/f; chmod 555 fixed; echo old >f; chown 1234 f; chmod 666 f
   setpriv --bounding-set -fowner,-dac_override prog f fixed/f; cat f fixed/f; stat -c %a f; ls -A . fixed`,
  'new\nnew\n666\n.:\nf\nfixed\n\nfixed:\nf\n',
  { skip: !isRoot, requiredPrograms: ['setpriv'] },
);

testProgramOutput(
  '`>` writes a bind-mounted file on success only, also on a read-only file system',
  `try { sh -c 'echo partial; exit 1' > mounted } { |_| }
   cat mounted
   echo one > mounted
   echo two > fixed/mounted`,
  `echo old >a; echo old >b; mkdir fixed; touch mounted fixed/mounted
   unshare -Urm sh -c 'mount --bind a mounted; mount --bind -o ro fixed fixed; mount --bind b fixed/mounted; prog'
   cat a b; ls -A`,
  'old\none\ntwo\na\nb\nfixed\nmounted\n',
  { skip: !canMount },
);

testProgramOutput(
  'an in-place copy that runs out of space leaves the old content and modification time',
  `for [dense, sparse] { |name| try { seq 200000 > $name } { |error| echo $error[message] } }`,
  `mkdir small; touch dense sparse
   unshare -Urm sh -c 'mount -t tmpfs -o size=256k none small
     echo old >small/dense; echo old >small/sparse; truncate -s 2M small/sparse; touch -d @1000 small/*
     mount --bind small/dense dense; mount --bind small/sparse sparse
     prog; head -qn1 dense sparse; stat -c "%s %Y" dense sparse'`,
  'cannot write to dense: no space left on device\ncannot write to sparse: no space left on device\n' +
    'old\nold\n4 1000\n2097152 1000\n',
  { skip: !canMount },
);

testProgramOutput(
  'a file that is locked with flock keeps its inode',
  `echo running > app.lock
   echo !{succeeds { flock -n app.lock true }}`,
  'flock app.lock prog; flock -s app.lock prog; cat app.lock',
  'false\nfalse\nrunning\n',
  { requiredPrograms: ['flock'] },
);

testProgramOutput(
  'a file that is locked with fcntl keeps its inode',
  WRITE_EACH,
  `echo old >f; python3 -c 'import fcntl, os
file = open("f"); fcntl.lockf(file, fcntl.LOCK_SH, 1, 100); os.system("prog f"); print(file.read(), end="")'`,
  'new\n',
  { requiredPrograms: ['python3'] },
);

testProgramOutput(
  'a process that is appending to a file loses no output after `>`',
  WRITE_EACH,
  '{ echo old; prog log; echo later; } >>log; cat log',
  'new\nlater\n',
);

testProgram(
  'the new content is synced, and on libc renamed afterwards',
  WRITE_EACH,
  async ({ runShell }) => {
    const { stdout } = await runShell(`echo old >state; echo $RALC_BACKEND
      strace -fo trace -e trace=fsync,/^rename prog state
      grep -E 'fsync\\(([3-9]|[0-9]{2})|/state"' trace | grep -oE 'fsync|rename'`);
    expect(['libc\nfsync\nrename\n', 'portable\nfsync\n']).toContain(stdout);
  },
  { skip: spawnSync('strace', ['true']).status !== 0 },
);

testProgramOutput(
  'the staged file has no name while the command runs, and SIGKILL leaves no temporary file',
  `find . -type f > manifest
   ls -A > existing
   sh -c 'echo partial; kill -KILL $PPID' > existing`,
  'echo old >existing; { prog; } 2>/dev/null; cat manifest existing; ls -A',
  './existing\nexisting\nmanifest\nexisting\nmanifest\n',
);

testProgramOutput(
  '`>` does not widen access to a file that the command creates, restricts or removes',
  `sh -c 'umask 077; touch created; echo a' > created
   sh -c 'chmod 600 restricted; echo b' > restricted
   sh -c 'rm removed; echo c' > removed`,
  `umask 022; echo old >restricted; echo old >removed; chmod 600 removed
   prog; cat created restricted removed; stat -c %a created restricted removed`,
  'a\nb\nc\n600\n600\n600\n',
);

testProgramOutput(
  '`>` commits in the directory that it opened, even if that is renamed',
  `sh -c 'mv stage live; mkdir stage; echo moved' > stage/log`,
  'mkdir stage; prog; cat live/log; ls -A stage',
  'moved\n',
);

testProgramOutput(
  'many new files, and a large one, are written completely',
  `for !{range 0 200} { |index| echo $index > "$index.txt" }
   seq 1500000 > large`,
  'umask 027; prog; ls -A | wc -l; cat 0.txt 199.txt; seq 1500000 | cmp - large; stat -c %a 0.txt 199.txt large',
  '201\n0\n199\n640\n640\n640\n',
);

testProgramOutput(
  'FILE.failed has no wider access than FILE, and replaces a symbolic link',
  `try { sh -c 'echo secret >&2; exit 1' > private 2>&1 } { |_| }
   try { sh -c 'echo reason >&2; exit 1' > created 2>&1 } { |_| }`,
  `umask 022; echo old >private; chmod 600 private; echo kept >other; ln -s other private.failed; ln -s other created.failed
   prog 2>/dev/null; cat other private private.failed created.failed; stat -c %a private.failed created.failed`,
  'kept\nold\nsecret\nreason\n600\n644\n',
);

testProgramOutput(
  'SIGTERM during an in-place copy leaves the whole new content',
  `sh -c 'head -c 50000000 /dev/zero
     { until [ -s link ]; do :; done; kill -TERM $PPID; } >/dev/null 2>&1 &' > file
   sleep 300`,
  'touch file; ln file link; { prog; } 2>/dev/null; echo $?; wc -c <link',
  '143\n50000000\n',
);
