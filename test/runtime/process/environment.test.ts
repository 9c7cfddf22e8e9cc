import { expect } from 'vitest';
import { testProgramOutput, testProgram } from './harness.ts';

testProgramOutput(
  'inherited variables are not changed',
  `echo $ENV[OS_ARCH] $ENV[OS_NAME] $ENV[OS_FAMILY]
   printenv OS_ARCH OS_NAME OS_FAMILY OLDPWD
   basename !{printenv PWD}`,
  'mkdir real; ln -s real link; cd link; env OLDPWD=/usr OS_ARCH=arm64 OS_NAME=plan9 OS_FAMILY= prog',
  'arm64 plan9 \narm64\nplan9\n\n/usr\nlink\n',
);

testProgramOutput(
  'default variables are visible to the script, and are not exported to children',
  `echo $ENV[LANG] $ENV[OS_FAMILY] !{elem TERM !{keys $ENV}}
   within [env: [SET: 1]] { env | cut -d= -f1 | sort }`,
  'env -i PATH="$PATH" RALC_BACKEND=$RALC_BACKEND prog',
  'C.UTF-8 unix true\nPATH\nPWD\nRALC_BACKEND\nSET\nSHLVL\n',
);

testProgram(
  'an inherited variable that is not UTF-8 reaches a child on libc, and reading it fails',
  `within [env: [OTHER: 1]] { printenv LATIN MIXED VALID | od -An -tx1 | tr -d ' \\n' }
   echo '' $ENV[RALC_BACKEND] $ENV[VALID]
   try { echo $ENV[LATIN] } { |e| echo $e[message] }`,
  async ({ runShell }) => {
    const { stdout } = await runShell(
      String.raw`LATIN=$(printf 'caf\351') MIXED=$(printf '\303\251\377\200') VALID=$(printf '\357\277\275') prog`,
    );
    const [bytes, message] = stdout.split('\n');
    expect([
      '636166e90ac3a9ff800aefbfbd0a libc \ufffd',
      '636166efbfbd0ac3a9efbfbdefbfbd0aefbfbd0a portable \ufffd',
    ]).toContain(bytes);
    expect(message).toBe('the value of the variable LATIN is not valid UTF-8');
  },
);

testProgram(
  'an argument that is not UTF-8 fails, and U+FFFD itself is accepted',
  `touch ...$ARGS
   ls`,
  async ({ runShell }) => {
    const invalid = await runShell(String.raw`prog first "$(printf 'caf\351')"; ls`);
    expect(invalid.stdout).toBe('');
    expect(invalid.stderr).toContain(String.raw`$ARGS[1] is not valid UTF-8: caf\xe9`);
    expect((await runShell('prog caf\ufffd')).stdout).toBe('caf\ufffd\n');
  },
);

testProgramOutput(
  'a directory whose name is not UTF-8 can be the working directory, but its path cannot be read',
  `echo text >> file
   cat file
   try { echo $CWD } { |e| echo !{re-match 'is not valid UTF-8' $e[message]} }
   try { absolute-path file; echo named } { |e| echo !{re-match 'is not valid UTF-8' $e[message]} }`,
  String.raw`d=$(printf 'caf\351'); mkdir "$d"; (cd "$d"; prog); rm -r "$d"`,
  'text\ntrue\ntrue\n',
);
