import { createAddonModule, insertAddon } from './addon.ts';
import { addShebang } from './edit.ts';
import type { LauncherOptions } from './launcher.ts';
import { linkModules, type LinkerOptions, type Modules } from './linker.ts';
import type { PrintedProgram } from './modules.ts';
import { getDeclarationsPath } from './paths.ts';
import type { OutputFile } from './output.ts';
import type { LinkOptions } from './public-types.ts';
import { createOutputFiles, rebaseSourceMap, type JavaScript } from './source-maps.ts';
import { ADDON, LOADER, RUNTIME } from './specifiers.ts';
import { getTarget } from './targets.ts';

// Modules that only some builds need are imported dynamically: loading them all adds 20% to a default build's time.

export interface ProgramFileOptions extends Pick<LinkOptions, 'minify' | 'target'> {
  readonly form: LauncherOptions['form'];
  readonly format: 'exe' | 'esm' | 'cjs';
  readonly scriptPath: string;
  /** The path of the executable or module. */
  readonly output: string;
  /** Import `ralc/runtime` instead of bundling it. */
  readonly importsRuntime: boolean;
  /** The native addon to embed. */
  readonly addon: Uint8Array | undefined;
  readonly sourceMap: boolean | undefined;
}

/** Links `program` into an executable or a module. Returns that file with its source map and declarations, if any. */
export async function linkProgram(
  program: PrintedProgram,
  options: ProgramFileOptions,
): Promise<OutputFile[]> {
  const { form, format, scriptPath, output, importsRuntime, addon, minify, sourceMap } = options;
  const modules = new Map(program.modules);
  if (addon) modules.set(ADDON, createAddonModule(form === 'library' ? 'string' : 'comment'));
  const linked = await (importsRuntime ? linkWithExternalRuntime : linkModules)(modules, {
    // With neither imports nor exports, an executable is valid as CommonJS and as an ES module.
    format: format === 'exe' ? 'iife' : format,
    external: program.externalSpecifiers,
    minify,
    sourceMap,
    packages: program.packages,
  });
  const complete = addon ? await insertAddon(linked, addon) : linked;
  return createProgramFiles(rebaseSourceMap(output, scriptPath, complete), program.declarations, options);
}

/** Links a module that imports the runtime from the installed package. */
async function linkWithExternalRuntime(modules: Modules, options: LinkerOptions): Promise<JavaScript> {
  const external = [RUNTIME, LOADER, ...(options.external ?? [])];
  if (options.format === 'esm') return linkModules(modules, { ...options, external });
  const { rewriteImportsToRequire } = await import('./imports-to-require.ts');
  return linkModules(rewriteImportsToRequire(modules, { [RUNTIME]: RUNTIME, [LOADER]: LOADER }), {
    ...options,
    external,
  });
}

async function createProgramFiles(
  linked: JavaScript,
  declarations: string,
  { form, output: path, target, addon }: ProgramFileOptions,
): Promise<OutputFile[]> {
  switch (form) {
    case 'executable':
      return createOutputFiles(path, addShebang(path, linked, getTarget({ target })), true);
    case 'library':
      return [...createOutputFiles(path, linked), { path: getDeclarationsPath(path), content: declarations }];
    case 'sea':
      return [
        {
          path,
          content: (await import('./sea.ts')).createSingleExecutable(linked.code, addon),
          isExecutable: true,
        },
      ];
  }
}
