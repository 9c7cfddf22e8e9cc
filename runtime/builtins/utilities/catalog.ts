/** The declarations of the in-process utilities. The compiler and `docs/processes.md` read them. */

export interface UtilityDeclaration {
  readonly name: string;
  /** The name of the runtime export that returns the `Utility`. */
  readonly implementation: string;
  /**
   * Each entry lists the spellings of one option, then the name of its value if it has one. The first spelling
   * identifies the option. `-COUNT` is a first argument such as `-5`.
   */
  readonly options: readonly string[];
  /** By default, options may follow operands. */
  readonly syntax?: 'options-first' | 'operands-only';
  /** The valid calls with these options that still start the system's program, in Markdown. */
  readonly exceptions?: string;
}

export const BASENAME: UtilityDeclaration = {
  name: 'basename',
  implementation: 'getBasenameUtility',
  options: ['-a --multiple', '-s --suffix SUFFIX', '-z --zero'],
  syntax: 'options-first',
};

export const CAT: UtilityDeclaration = {
  name: 'cat',
  implementation: 'getCatUtility',
  options: [],
  exceptions: 'An input that is also the output',
};

export const CHMOD: UtilityDeclaration = {
  name: 'chmod',
  implementation: 'getChmodUtility',
  options: [],
  exceptions: 'A symbolic mode with other permissions than `rwxX`',
};

export const CP: UtilityDeclaration = {
  name: 'cp',
  implementation: 'getCpUtility',
  options: [
    '-f --force',
    '-n --no-clobber',
    '-r -R --recursive',
    '-t --target-directory DIRECTORY',
    '-T --no-target-directory',
  ],
  exceptions: 'A directory, a sparse file, `-r` of a link, `-n` onto an existing file',
};

export const DIRNAME: UtilityDeclaration = {
  name: 'dirname',
  implementation: 'getDirnameUtility',
  options: ['-z --zero'],
};

export const FALSE: UtilityDeclaration = {
  name: 'false',
  implementation: 'getFalseUtility',
  options: [],
  syntax: 'operands-only',
};

export const HEAD: UtilityDeclaration = {
  name: 'head',
  implementation: 'getHeadUtility',
  options: ['-n --lines COUNT', '-c --bytes COUNT', '-COUNT', '-q --quiet'],
  exceptions: '`-c` on a pipe; a count with a suffix',
};

export const LN: UtilityDeclaration = {
  name: 'ln',
  implementation: 'getLnUtility',
  options: [
    '-s --symbolic',
    '-f --force',
    '-n --no-dereference',
    '-t --target-directory DIRECTORY',
    '-T --no-target-directory',
  ],
  exceptions: 'A single operand',
};

export const MKDIR: UtilityDeclaration = {
  name: 'mkdir',
  implementation: 'getMkdirUtility',
  options: ['-p --parents', '-m --mode OCTAL'],
  exceptions: 'A mode that the umask would restrict',
};

export const MKTEMP: UtilityDeclaration = {
  name: 'mktemp',
  implementation: 'getMktempUtility',
  options: ['-d --directory', '-p --tmpdir DIRECTORY', '-t', '--suffix SUFFIX'],
};

export const MV: UtilityDeclaration = {
  name: 'mv',
  implementation: 'getMvUtility',
  options: ['-f --force', '-t --target-directory DIRECTORY', '-T --no-target-directory'],
  exceptions: 'A move to another file system or onto a directory',
};

export const PRINTF: UtilityDeclaration = {
  name: 'printf',
  implementation: 'getPrintfUtility',
  options: [],
  syntax: 'operands-only',
  exceptions:
    'Other conversions than `%s %b %c %d %i %u %o %x %X %f`; `\\c` and `\\u`; a number that is not decimal',
};

export const PWD: UtilityDeclaration = {
  name: 'pwd',
  implementation: 'getPwdUtility',
  options: ['-L --logical', '-P --physical'],
};

export const READLINK: UtilityDeclaration = {
  name: 'readlink',
  implementation: 'getReadlinkUtility',
  options: ['-f --canonicalize', '-e --canonicalize-existing', '-n --no-newline'],
  exceptions: '`-f` of a dangling link',
};

export const REALPATH: UtilityDeclaration = {
  name: 'realpath',
  implementation: 'getRealpathUtility',
  options: ['-e --canonicalize-existing', '--relative-to DIRECTORY'],
  exceptions: 'A dangling link',
};

export const RM: UtilityDeclaration = {
  name: 'rm',
  implementation: 'getRmUtility',
  options: ['-f --force', '-r -R --recursive'],
  exceptions: 'A tree of more than 64 entries; a write-protected entry without `-f`',
};

export const RMDIR: UtilityDeclaration = {
  name: 'rmdir',
  implementation: 'getRmdirUtility',
  options: [],
};

export const SEQ: UtilityDeclaration = {
  name: 'seq',
  implementation: 'getSeqUtility',
  options: ['-s --separator TEXT', '-w --equal-width'],
  syntax: 'options-first',
  exceptions: 'An operand that is not an integer',
};

export const SLEEP: UtilityDeclaration = {
  name: 'sleep',
  implementation: 'getSleepUtility',
  options: [],
  exceptions: 'More than 24 days',
};

export const TAIL: UtilityDeclaration = {
  name: 'tail',
  implementation: 'getTailUtility',
  options: ['-n --lines COUNT', '-c --bytes COUNT', '-COUNT', '-q --quiet'],
  exceptions: '`+COUNT` on the output of a running stage; a count with a suffix',
};

export const TEE: UtilityDeclaration = {
  name: 'tee',
  implementation: 'getTeeUtility',
  options: ['-a --append'],
  exceptions: 'The output of a running stage',
};

export const TEST: UtilityDeclaration = {
  name: 'test',
  implementation: 'getTestUtility',
  options: [],
  syntax: 'operands-only',
  exceptions: '`-a`, `-o`, `-t`, `-N`, `-O`, `-G` and parentheses',
};

export const TOUCH: UtilityDeclaration = {
  name: 'touch',
  implementation: 'getTouchUtility',
  options: ['-c --no-create'],
  exceptions: 'An existing file, on the portable back end',
};

export const TRUE: UtilityDeclaration = {
  name: 'true',
  implementation: 'getTrueUtility',
  options: [],
  syntax: 'operands-only',
};

export const WC: UtilityDeclaration = {
  name: 'wc',
  implementation: 'getWcUtility',
  options: ['-l --lines', '-w --words', '-m --chars', '-c --bytes'],
  exceptions: '`-w` and `-m`, unless the input is complete and printable ASCII',
};

export const UTILITIES: ReadonlyMap<string, UtilityDeclaration> = /* @__PURE__ */ indexByName([
  BASENAME,
  CAT,
  CHMOD,
  CP,
  DIRNAME,
  FALSE,
  HEAD,
  LN,
  MKDIR,
  MKTEMP,
  MV,
  PRINTF,
  PWD,
  READLINK,
  REALPATH,
  RM,
  RMDIR,
  SEQ,
  SLEEP,
  TAIL,
  TEE,
  TEST,
  TOUCH,
  TRUE,
  WC,
]);

function indexByName(declarations: readonly UtilityDeclaration[]): Map<string, UtilityDeclaration> {
  return new Map(declarations.map((declaration) => [declaration.name, declaration]));
}
