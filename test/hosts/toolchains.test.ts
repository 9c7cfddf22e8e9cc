import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { createConsumerProject } from '../compiler/driver/consumer.ts';
import { createScratchDirectory, executeProcess, ROOT } from '../support/processes.ts';
import { LINUX_HOSTS, requireHost, requireRuntime, runOnHost } from './hosts.ts';

const PACKAGES = join(ROOT, 'test/hosts/toolchains/node_modules');
const JEST = join(PACKAGES, 'jest/bin/jest.js');

const PROJECT = {
  'names.ral': "let greeting = 'hello'\n",
  'suffix.ts': "export const suffix: string = '!';\n",
  'node_modules/prefix/package.json': '{ "name": "prefix", "version": "1.0.0" }',
  'node_modules/prefix/index.js': "exports.prefix = '>';\n",
  'lib.ral': `let greet = { |name|
  let names = use 'names.ral'
  let [prefix: prefix]: [prefix: String] = use 'npm:prefix'
  let [suffix: suffix]: [suffix: String] = use './suffix.ts'
  echo "$prefix$names[greeting] $name$suffix" | /usr/bin/tr a-z A-Z
}
let fails = { sh -c 'exit 3' }
`,
  'app.js': "import { greet } from './lib.ral';\ngreet('you').then(console.log);\n",
  'bad.ral': 'let words = [a]\ncat $words\n',
  'bad.js': "import './bad.ral';\n",
};
const GREETING = { stdout: '>HELLO YOU!\n', stderr: '', status: 0 };
const DIAGNOSTIC = /error\[T0057\].*\n.*bad\.ral:2:5/;

function runNode(args: string[], cwd: string, env: Record<string, string> = {}) {
  return executeProcess(process.execPath, args, { cwd, env: { NO_COLOR: '1', ...env }, timeout: 240_000 });
}

/** Creates a project that has ralc installed, and can import the toolchain packages `names`. */
async function createProject(context: TestContext, files: Record<string, string>, names: string[] = []) {
  requireHost(context, existsSync(JEST), 'run npm --prefix test/hosts/toolchains ci');
  const cwd = await createConsumerProject(files);
  for (const name of names) {
    const path = join(cwd, 'node_modules', name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(join(PACKAGES, name), path);
  }
  return cwd;
}

test('require loads a ral file under ralc/register, and shows its errors', async () => {
  const cwd = await createConsumerProject({
    ...PROJECT,
    'app.cjs': "require('./lib.ral').greet('you').then(console.log);",
    'bad.cjs': "require('./bad.ral');",
  });
  for (const flag of ['--require', '--import'])
    expect(await runNode([flag, 'ralc/register', 'app.cjs'], cwd), flag).toMatchObject(GREETING);
  expect((await runNode(['--require', 'ralc/register', 'bad.cjs'], cwd)).stderr).toMatch(DIAGNOSTIC);
});

test('Bun imports a ral file under ralc/register', async (context) => {
  const bun = LINUX_HOSTS.find(({ name }) => name === 'Bun')!;
  requireRuntime(context, bun);
  const cwd = await createConsumerProject(PROJECT);
  expect(await runOnHost(bun, ['--preload', 'ralc/register', 'app.js'], { cwd })).toMatchObject(GREETING);
});

/** Each script bundles `entry` to out/app.cjs, and leaves out ralc's runtime if it has a second argument. */
const BUNDLERS = [
  {
    name: 'webpack',
    packages: ['webpack'],
    script: `import webpack from 'webpack';
      import ral from 'ralc/webpack';
      const [entry, external] = process.argv.slice(2);
      webpack({ mode: 'production', target: 'node20', entry, devtool: 'source-map', plugins: [ral()],
        optimization: { minimize: false }, externals: external ? { 'ralc/runtime': 'commonjs ralc/runtime' } : {},
        output: { path: process.cwd() + '/out', filename: 'app.cjs' },
      }, (error, stats) => process.stderr.write(error?.stack ?? stats.toString('errors-only')));`,
  },
  {
    name: 'Rollup',
    packages: ['rollup', '@rollup/plugin-node-resolve', '@rollup/plugin-commonjs'],
    script: `import { rollup } from 'rollup';
      import commonjs from '@rollup/plugin-commonjs';
      import resolve from '@rollup/plugin-node-resolve';
      import ral from 'ralc/rollup';
      const [input, external] = process.argv.slice(2);
      await rollup({ input, external: external ? ['ralc/runtime'] : [], plugins: [ral(), resolve(), commonjs()] })
        .then((bundle) => bundle.write({ file: 'out/app.cjs', format: 'cjs', sourcemap: true }))
        .catch((error) => console.error(error.frame ?? error));`,
  },
];

test.for(BUNDLERS)(
  '$name bundles a ral file, and shows its errors',
  async ({ packages, script }, context) => {
    const cwd = await createProject(context, { ...PROJECT, 'bundle.js': script }, packages);
    expect(await runNode(['bundle.js', './app.js'], cwd)).toMatchObject({ stderr: '', status: 0 });
    const emptyDirectory = createScratchDirectory();
    copyFileSync(join(cwd, 'out/app.cjs'), join(emptyDirectory, 'app.cjs'));
    expect(await runNode(['app.cjs'], emptyDirectory, { RALC_BACKEND: '' })).toMatchObject(GREETING);
    expect(JSON.parse(readFileSync(join(cwd, 'out/app.cjs.map'), 'utf8')).sourcesContent).toContain(
      PROJECT['lib.ral'],
    );
    expect((await runNode(['bundle.js', './bad.js'], cwd)).stderr).toMatch(DIAGNOSTIC);
  },
);

test.for(BUNDLERS)(
  '$name keeps the libc back end with an external runtime or --native',
  async ({ packages, script }, context) => {
    const built = PROJECT['app.js'].replace('lib.ral', 'lib.mjs');
    const cwd = await createProject(
      context,
      { ...PROJECT, 'bundle.js': script, 'built.js': built },
      packages,
    );
    await executeProcess(
      'node_modules/.bin/ralc',
      ['build', 'lib.ral', '--format', 'esm', '--native', '-o', 'lib.mjs'],
      { cwd },
    );
    await runNode(['bundle.js', './built.js'], cwd);
    const emptyDirectory = createScratchDirectory();
    copyFileSync(join(cwd, 'out/app.cjs'), join(emptyDirectory, 'app.cjs'));
    expect(await runNode(['app.cjs'], emptyDirectory, { RALC_BACKEND: 'libc' })).toMatchObject(GREETING);
    expect(await runNode(['bundle.js', './app.js', 'external'], cwd)).toMatchObject({
      stderr: '',
      status: 0,
    });
    expect(await runNode(['out/app.cjs'], cwd, { RALC_BACKEND: 'libc' })).toMatchObject(GREETING);
  },
);

const JEST_TESTS = `
  test('a pipeline', async () => expect(await lib.greet('you')).toBe(process.env.EXPECTED));
  test('a failure', () => expect(lib.fails()).rejects.toMatchObject({ status: 3, line: 7 }));
  test('a mock', () => expect(lib.fails.with({ handlers: { sh: async () => ({ stdout: 'mocked' }) } })()).resolves.toBe('mocked'));
  test('fake timers', async () => {
    jest.useFakeTimers();
    expect(await lib.greet('you')).toBe(process.env.EXPECTED);
  });`;

test.for([
  { format: 'CommonJS', type: 'commonjs', flags: [], header: "const lib = require('./lib.ral');" },
  {
    format: 'ES modules',
    type: 'module',
    flags: ['--experimental-vm-modules'],
    header: "import { jest } from '@jest/globals';\nimport * as lib from './lib.ral';",
  },
])(
  'Jest loads a ral file in $format, and again after a module changes',
  async ({ type, flags, header }, context) => {
    const jest = {
      transform: { '\\.ral$': 'ralc/jest' },
      cacheDirectory: 'cache',
      testTimeout: 120_000,
      extensionsToTreatAsEsm: type === 'module' ? ['.ral'] : [],
    };
    const cwd = await createProject(context, {
      ...PROJECT,
      'package.json': JSON.stringify({ type, jest }),
      'first.test.js': header + JEST_TESTS,
      'second.test.js': header + JEST_TESTS,
    });
    for (const greeting of ['hello', 'goodbye']) {
      writeFileSync(join(cwd, 'names.ral'), `let greeting = '${greeting}'\n`);
      const { stderr } = await runNode([...flags, JEST, '--runInBand'], cwd, {
        EXPECTED: `>${greeting.toUpperCase()} YOU!`,
      });
      expect(stderr).toContain('8 passed, 8 total');
    }
  },
);

/** The tests call every function but `unused`, and never run a line that contains `skipped`. */
const COVERED_SOURCE = `let choose = { |flag|
  if $flag {
    return 'taken'
  } else {
    return 'skipped'
  }
}

let unused = { |skipped|
  let text = 'skipped'
  return "$text $skipped"
}

let run = { |name|
  let output = printf $name
  try {
    sh -c 'exit 0'
  } { |_|
    echo skipped
  }
  if !{equal $output other} {
    echo skipped
  }
  return !{choose true}
}

let apply = { |f x|
  let first = f $x
  case $first [
    \`some: { |value|
      return $value
    },
    \`none: { |_|
      return 'skipped'
    },
  ]
}

let sum = { |n total|
  if $[$n == 0] {
    return $total[value]
  } else {
    sum $[$n - 1] [value: $[$total[value] + $n]]
  }
}
`;
const COVERED_CALLS =
  "await lib.run('a'); await lib.apply((payload) => ({ tag: 'some', payload }), 'a'); await lib.sum(2, { value: 0 });";
const SKIPPED_LINES = [5, 10, 11, 19, 22, 34];

/** Returns the execution counts of c.ral in the lcov report, by line and by function. */
function readCoverage(cwd: string) {
  const report = readFileSync(join(cwd, 'coverage/lcov.info'), 'utf8')
    .split('end_of_record')
    .find((record) => record.includes('SF:c.ral'))!;
  const readFields = (key: string) =>
    [...report.matchAll(new RegExp(`^${key}:(.*)`, 'gm'))].map((match) => match[1]!.split(','));
  return {
    uncoveredLines: readFields('DA')
      .filter(([, count]) => count === '0')
      .map(([line]) => Number(line)),
    functions: readFields('FNDA')
      .map(([count, name]) => `${name} ${count}`)
      .sort(),
    branches: readFields('BRDA').map(([line, , , count]) => `${line}: ${count}`),
  };
}

const FUNCTION_COUNTS = ['apply 1', 'choose 1', 'run 1', 'sum 1', 'unused 0'];

test('c8 reports the lines and functions of the ral source', async (context) => {
  const cwd = await createProject(context, {
    'c.ral': COVERED_SOURCE,
    'a.mjs': `import * as lib from './c.ral'; ${COVERED_CALLS}`,
  });
  const c8 = [join(PACKAGES, 'c8/bin/c8.js'), '--extension', '.ral', '--reporter', 'lcovonly'];
  expect(await runNode([...c8, process.execPath, '--import', 'ralc/register', 'a.mjs'], cwd)).toMatchObject({
    stderr: '',
    status: 0,
  });
  const { uncoveredLines, functions } = readCoverage(cwd);
  // c8 also counts the lines that contain only a brace or a function's head.
  expect(uncoveredLines).toEqual([5, 6, 10, 11, 12, 19, 20, 22, 23, 34, 35]);
  expect(functions).toEqual(FUNCTION_COUNTS);
});

test('Vitest reports the lines, functions and branches of the ral source', async (context) => {
  const cwd = await createProject(
    context,
    {
      'c.ral': COVERED_SOURCE,
      'c.test.js': `import * as lib from './c.ral'; test('calls', async () => { ${COVERED_CALLS} }, 120_000);`,
      'vitest.config.js': `import ral from 'ralc/vite';
      export default { plugins: [ral()], test: { globals: true, coverage: { include: ['*.ral'], reporter: 'lcovonly' } } };`,
    },
    ['@vitest/coverage-v8'],
  );
  const { status, stderr } = await runNode([join(PACKAGES, 'vitest/vitest.mjs'), 'run', '--coverage'], cwd);
  expect(status, stderr).toBe(0);
  expect(readCoverage(cwd)).toEqual({
    uncoveredLines: SKIPPED_LINES,
    functions: FUNCTION_COUNTS,
    branches: ['2: 1', '2: 0', '21: 0', '21: 1', '29: 1', '29: 0', '40: 1', '40: 2'],
  });
});

test('Jest reports the lines of the ral source', async (context) => {
  const jest = {
    transform: { '\\.ral$': 'ralc/jest' },
    cacheDirectory: 'cache',
    coverageReporters: ['lcovonly'],
  };
  const cwd = await createProject(context, {
    'package.json': JSON.stringify({ jest }),
    'c.ral': COVERED_SOURCE,
    'c.test.js': `const lib = require('./c.ral'); test('calls', async () => { ${COVERED_CALLS} }, 120_000);`,
  });
  const { status, stderr } = await runNode([JEST, '--runInBand', '--coverage'], cwd);
  expect(status, stderr).toBe(0);
  expect(readCoverage(cwd).uncoveredLines).toEqual(SKIPPED_LINES);
});
