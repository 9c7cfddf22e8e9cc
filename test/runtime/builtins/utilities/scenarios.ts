/**
 * Generates trees, and calls of the utilities on them. No link target is absolute or has a `..`, and an operand has
 * at most one `..`, so no call can reach beyond the directory that contains its tree.
 */
import fc from 'fast-check';

const { constant, constantFrom, oneof, tuple } = fc;

const chooseWord = (text: string) => constantFrom(...text.split(' '));
const withWeight = (weight: number, arbitrary) => ({ weight, arbitrary });
const listOf = (item, minLength = 1, maxLength = 3) => fc.array(item, { minLength, maxLength });
const concat = (...parts) => tuple(...parts).map((lists) => lists.flat());
/** Chooses one of the comma-separated lists of arguments in `text`. */
const chooseOptions = (text: string) =>
  constantFrom(...text.split(',').map((options) => options.split(' ').filter(Boolean)));

const FILES = ['a', 'b.txt', 'two words', 'café', 'dir/a', 'dir/sub/c', 'other/b.txt', 'new\nline', '-n'];
const DIRECTORIES = ['dir', 'dir/sub', 'other', 'empty'];
const LINKS = {
  link: 'a',
  chain: 'link',
  dirlink: 'dir',
  dangling: 'missing',
  loop: 'loop',
  'other/a': 'b.txt',
};

const content = oneof(
  withWeight(
    9,
    fc.string({ unit: constantFrom('\n', '\n', ' ', '\t', '\r', 'word', 'x'), maxLength: 60, size: 'max' }),
  ),
  withWeight(
    2,
    fc.string({ unit: constantFrom('\n', 'é', '\0', '\x01', ' ', '\u00a0', 'x'), maxLength: 20 }),
  ),
  withWeight(
    1,
    fc.nat(9000).map((count) => 'a longer line\n'.repeat(count)),
  ),
);
const fileMode = oneof(
  withWeight(5, constant(0o644)),
  withWeight(2, constantFrom(0o755, 0o600, 0o444, 0o200, 0o4755, 0o1666)),
);
const directoryMode = oneof(
  withWeight(5, constant(0o755)),
  withWeight(2, constantFrom(0o2775, 0o555, 0o1777, 0o311, 0o644)),
);
const isRare = fc.nat(9).map((number) => number === 0);

const tree = fc.record({
  directories: tuple(
    ...DIRECTORIES.map((path) =>
      fc.record({ path: constant(path), mode: directoryMode, isForeign: isRare, hasDefaultAcl: isRare }),
    ),
  ),
  files: tuple(
    ...FILES.map((path) => fc.record({ path: constant(path), content, mode: fileMode, isForeign: isRare })),
  ),
  links: constant(LINKS),
});

const FILE_ALIASES = ['link', 'chain', 'hard', 'other/a', 'dirlink/a', './a'];
const file = constantFrom(...FILES.slice(0, 7), ...FILE_ALIASES);

/**
 * Keeps the recursive option of `cp` only for sources that are files. How much GNU's copies of a directory into
 * itself depends on inode numbers, which differ between the two trees.
 */
function limitRecursion(args: string[]) {
  const [option, ...operands] = args;
  const hasOnlyFiles = operands
    .slice(0, -1)
    .every((operand) => [...FILES, ...FILE_ALIASES].includes(operand));
  return /^-(r|Rf)$/.test(option) && !hasOnlyFiles ? operands : args;
}

const directory = chooseWord('dir dir/ dir/sub other empty empty/ dirlink dirlink/ .');
const missing = chooseWord('new new2 dir/new other/new dirlink/new empty/new');
const unusual = constantFrom(
  ...[
    '',
    '-',
    '-n',
    'new\nline',
    'dangling',
    'dangling/',
    'loop',
    'a/',
    'a/x',
    'a/.',
    'link/',
    'new/',
    'new/.',
  ],
  ...['new/deep/er', 'dir//a', 'dir/.', 'dir/../a', 'new/../new2', 'x'.repeat(300)],
);
const pathOf = (...commonPaths) =>
  oneof(withWeight(12, oneof(...commonPaths)), withWeight(3, oneof(file, directory, missing, unusual)));
const anyPath = oneof(file, directory, missing, unusual);
const source = pathOf(file);
const linkTarget = pathOf(file, directory, missing).filter((path) => !path.includes('..'));
const transfer = (item) =>
  oneof(
    withWeight(5, tuple(item, pathOf(file, missing, missing, directory))),
    withWeight(2, concat(listOf(item, 2), pathOf(directory))),
    withWeight(1, concat(constant('-t'), pathOf(directory), listOf(item))),
  );
const inputs = oneof(
  withWeight(4, listOf(source, 1, 1)),
  withWeight(3, constant([])),
  withWeight(2, listOf(oneof(source, source, constant('-')))),
);
const pathText = fc.string({ unit: chooseWord('/ / a b . .txt é'), maxLength: 6 });
const extent = chooseOptions(
  ',-n 1,-n 2,-n3,-n 0,-n 5000,-n +2,-n +0,-n -2,-n -0,-1,-3,-c 5,-c 0,-c +3,-c -4,-c 99999,--lines=2,-q -n 1,-n 1k,-n 1 -c 2,-n x',
);
const smallInteger = oneof(
  withWeight(12, fc.integer({ min: -12, max: 120 }).map(String)),
  withWeight(1, chooseWord('007 +3 -0 1.5 0x1f x')),
);
/** Not for a count, such as an operand of `seq` or a width, whose output would fill the disk. */
const integer = oneof(withWeight(77, smallInteger), withWeight(1, constant('9007199254740993')));
const decimal = oneof(integer, chooseWord('2.675 0.125 -0.001 3.14159 99.996 0.5 1234.56789 0.04999 1e3'));
const text = constantFrom('', 'x', 'two words', 'café', '-n', '%s', 'a\\tb\\0101\\101', '\\c', '!', '=', '(');
const conversion = oneof(
  tuple(chooseWord('%s %s %5s %-6s %.2s %.4s %8.3s %b %c %3c %05s %q'), text),
  tuple(chooseWord('%d %i %5d %-5d %05d %+d %-05d %+05d %u %x %04X %o %.3d %#x'), integer),
  tuple(chooseWord('%f %.2f %.0f %.1f %8.3f %+08.2f %-8.1f %g'), decimal),
  tuple(chooseWord('%*s %-*s %.*s'), smallInteger, text),
  tuple(
    chooseWord('\\n \\n \\t \\\\ \\" \\e \\101 \\0 \\377 \\400 \\x41 \\xf \\xz \\q \\u00e9 \\ %% % é - x x'),
  ),
);
const symbolicClause = tuple(
  constantFrom('', 'u', 'g', 'o', 'a', 'go', 'ug'),
  chooseWord('+ + - ='),
  constantFrom('', 'x', 'r', 'w', 'rw', 'rX', 'X', 'rwx', 's', 'u'),
);
const condition = oneof(
  withWeight(6, tuple(chooseWord('-e -f -d -s -r -w -x -L -h -p -u -g -k -c -O'), anyPath)),
  withWeight(2, tuple(chooseWord('-n -z'), text)),
  withWeight(2, tuple(text, chooseWord('= == != -a'), text)),
  withWeight(2, tuple(integer, chooseWord('-eq -ne -lt -le -gt -ge'), integer)),
  withWeight(2, tuple(pathOf(file, missing), constant('-ef'), pathOf(file, missing))),
  withWeight(
    2,
    tuple(chooseWord('older newer absent'), chooseWord('-nt -ot'), chooseWord('older newer absent')),
  ),
  withWeight(1, listOf(text, 0)),
);

const ARGUMENTS_BY_NAME = {
  basename: concat(chooseOptions(',,,-a,-s .txt,-z,--suffix=b,--'), listOf(pathText, 1, 2)),
  cat: concat(chooseOptions(',,,,--,-n'), inputs),
  chmod: concat(
    oneof(
      chooseWord('644 755 0600 400 2755 7 00755 888'),
      listOf(symbolicClause, 1, 2).map((clauses) => clauses.map((parts) => parts.join('')).join(',')),
    ),
    listOf(pathOf(file, chooseWord('dir/sub other empty')), 1, 2),
  ),
  cp: concat(chooseOptions(',,,-f,-n,-r,-Rf,-T,--'), transfer(source)).map(limitRecursion),
  dirname: concat(chooseOptions(',,-z,--'), listOf(pathText)),
  false: constant([]),
  head: concat(extent, inputs),
  ln: concat(chooseOptions(',-s,-s,-sf,-sfn,-sn,-f,-sfT'), transfer(linkTarget)),
  mkdir: concat(
    chooseOptions(',-p,-p,-p,-m 700,-pm 750,--mode=0777,-m u+x'),
    listOf(pathOf(missing, missing, directory, chooseWord('new/x/y dir/p/q/ dirlink/r//s new/./t')), 1, 2),
  ),
  mktemp: concat(
    chooseOptions(',,-d,-t,-p dir,-dp other/,--tmpdir=dirlink,-t -p dir,--suffix=.c,-p missing,--tmpdir'),
    chooseOptions(',,tmp.XXXXXX,tmp.XXXXXXX.txt,dir/tmp.XXXXXX,tmp.XX'),
  ),
  mv: concat(
    chooseOptions(',,,-f,-T,-fT,-n'),
    transfer(pathOf(file, file, chooseWord('dirlink empty dir/sub dangling'))),
  ),
  printf: tuple(listOf(conversion), constantFrom(1, 1, 1, 2, 0)).map(([parts, repeatCount]) => [
    parts.map(([format]) => format).join(''),
    ...Array.from({ length: repeatCount }, () => parts.flatMap(([, ...args]) => args)).flat(),
  ]),
  pwd: chooseOptions(',-P,-L,-L -P,x'),
  readlink: concat(
    chooseOptions(',,-f,-f,-e,-n,-fn,-m'),
    listOf(pathOf(file, missing, constantFrom(...Object.keys(LINKS))), 1, 2),
  ),
  realpath: concat(
    chooseOptions(',,-e,--relative-to=dir,--relative-to=a,-m'),
    listOf(pathOf(file, missing, directory), 1, 2),
  ),
  rm: oneof(
    concat(chooseOptions(',,-f,-f,-rf,-r,--'), listOf(pathOf(file, file, missing), 0)),
    concat(
      chooseOptions('-r,-rf'),
      listOf(pathOf(directory, directory, chooseWord('dir/. dir/sub/..')), 1, 2),
    ),
  ),
  rmdir: listOf(pathOf(chooseWord('empty empty/ new')), 1, 2),
  seq: concat(chooseOptions(',,,-w,-s :,-ws é,--'), listOf(smallInteger)),
  sleep: listOf(chooseWord('0 0.001 .001s 0m 0. 0h 0d 1e-3 x'), 1, 2),
  tail: concat(extent, inputs),
  tee: concat(chooseOptions(',-a'), listOf(pathOf(missing, chooseWord('b.txt café dir/sub/c')), 0, 2)),
  test: concat(chooseOptions(',,!'), condition),
  touch: concat(chooseOptions(',,-c'), listOf(pathOf(missing, missing, file, directory), 1, 2)),
  true: constant([]),
  wc: concat(chooseOptions(',-l,-l,-c,-w,-m,-lc,-cl -w,--lines,-L'), inputs),
};

/** Makes a call irregular: without operands, with an option after them, or with an unknown option. */
const variation = oneof(
  withWeight(
    40,
    constant((args) => args),
  ),
  withWeight(
    1,
    constant((args) => args.slice(0, -1)),
  ),
  withWeight(
    1,
    constant((args) => (/^-[a-z]+$/.test(args[0]) ? [...args.slice(1), args[0]] : args)),
  ),
  withWeight(
    1,
    constant((args) => ['--unknown', ...args]),
  ),
);

export const UTILITY_NAMES = Object.keys(ARGUMENTS_BY_NAME);
const READERS = ['cat', 'head', 'tail', 'tee', 'wc'];

/** Whether `wc -c` advances a redirected file depends on the version of coreutils. */
const call = oneof(
  ...Object.entries(ARGUMENTS_BY_NAME).map(([name, args]) =>
    withWeight(
      ['true', 'false', 'pwd', 'sleep'].includes(name) ? 1 : 3,
      fc.record({
        name: constant(name),
        args: tuple(args, variation).map(([list, vary]) => vary(list)),
        input: READERS.includes(name) ? chooseWord('file file text stream') : constant('inherited'),
        content: READERS.includes(name) ? content : constant(''),
      }),
    ),
  ),
).filter(({ name, args, input }) => !(name === 'wc' && args.includes('-c') && input === 'file'));

export function generateScenarios(seed: number, count: number) {
  return fc.sample(
    fc.record({ tree, entry: chooseWord('tree tree tree-link'), calls: listOf(call, 12, 12) }),
    {
      seed,
      numRuns: count,
      unbiased: true,
    },
  );
}
