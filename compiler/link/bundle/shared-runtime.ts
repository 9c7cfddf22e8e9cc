import { ADDON_NOTICE } from '../addon.ts';
import { addShebang } from '../edit.ts';
import { linkModules } from '../linker.ts';
import type { PrintedProgram } from '../modules.ts';
import type { LinkOptions } from '../public-types.ts';
import { rewriteImportsToRequire } from '../imports-to-require.ts';
import type { JavaScript } from '../source-maps.ts';
import { ADDON, ENTRY, LOADER, RUNTIME } from '../specifiers.ts';
import { getTarget } from '../targets.ts';
import { ADDON_FILE } from './addon-file.ts';

export const RUNTIME_FILE = 'ralc-runtime.cjs';

const SHARED_RUNTIME_SPECIFIER = `./${RUNTIME_FILE}`;

/** Defines a `require` that resolves from the executable's real path, in both CommonJS and ES modules. */
const REQUIRE_WRAPPER = {
  before: '((require) => {\n',
  after: `})(process.getBuiltinModule("node:module").createRequire(
  process.getBuiltinModule("node:fs").realpathSync(process.argv[1]),
));
`,
};

const ADDON_PATH_MODULE: JavaScript = {
  code: `/*! ${ADDON_NOTICE} */\nexport const addonPath = __dirname + '/${ADDON_FILE}';`,
};

/** Links an executable that requires the shared runtime from its own directory. */
export async function linkBundleExecutable(
  path: string,
  { modules }: PrintedProgram,
  { minify, target }: LinkOptions,
): Promise<string> {
  const rewrittenModules = rewriteImportsToRequire(modules, {
    [RUNTIME]: SHARED_RUNTIME_SPECIFIER,
    [LOADER]: SHARED_RUNTIME_SPECIFIER,
    [ADDON]: SHARED_RUNTIME_SPECIFIER,
  });
  return addShebang(
    path,
    await linkModules(rewrittenModules, { format: 'cjs', external: [SHARED_RUNTIME_SPECIFIER], minify }),
    getTarget({ target }),
    REQUIRE_WRAPPER,
  ).code;
}

/** Links the shared runtime: the union of the runtime exports that `programs` use. */
export async function linkSharedRuntime(
  programs: readonly PrintedProgram[],
  { minify }: LinkOptions,
  hasAddon: boolean,
): Promise<string> {
  const names = new Set(programs.flatMap(({ runtimeNames }) => [...runtimeNames]).sort());
  const parts = [
    { specifier: RUNTIME, names: [...names] },
    ...(programs.some(({ needsLoader }) => needsLoader) ? [{ specifier: LOADER, names: ['loader'] }] : []),
    ...(hasAddon ? [{ specifier: ADDON, names: ['addonPath'] }] : []),
  ];
  const imports = parts.map(({ specifier, names }) => `import { ${names} } from '${specifier}';\n`);
  const code = `${imports.join('')}module.exports = { ${parts.flatMap(({ names }) => names)} };\n`;
  const modules = new Map<string, JavaScript>([[ENTRY, { code }]]);
  if (hasAddon) modules.set(ADDON, ADDON_PATH_MODULE);
  const packages = new Set(programs.flatMap((program) => [...program.packages]));
  return (await linkModules(modules, { format: 'cjs', minify, packages })).code;
}
