import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import packageJson from '../../package.json' with { type: 'json' };
import { getAddonPackageName, resolveAddon } from '../../runtime/os/libc/addon.ts';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { compressAddon, getCompressedAddonName } from './addon-compression.ts';
import { editJavaScript } from './edit.ts';
import { InputError } from './input-error.ts';
import { getDistPath, resolvePackage } from './installation.ts';
import type { LinkOptions } from './public-types.ts';
import type { JavaScript } from './source-maps.ts';
import { getTarget, type Target } from './targets.ts';

/** In ASCII, since Node decodes a source file much more slowly if it has any other character. */
export const ADDON_NOTICE = 'koffi, copyright Niels Martignene, under the MIT licence';

/**
 * Reads koffi's addon for the target. Returns undefined under `native: false`, or if the addon is not
 * installed and neither `native` nor `target` requires it.
 */
export function readAddon(options: LinkOptions): Buffer | undefined {
  if (options.native === false) return undefined;
  const target = getTarget(options);
  const addon = target && findAddon(target);
  if (addon || (!options.native && !options.target)) return addon;
  if (!target) throw new InputError('--native needs Linux, or a --target');
  const option = options.target ? `--target ${options.target}` : '--native';
  throw new InputError(
    `${option} needs the koffi addon, which is not installed; run \`${getInstallCommand(target)}\`, ` +
      'or build with --no-native',
  );
}

/** Searches from koffi, from ralc, and from the working directory, where the install command puts it. */
function findAddon({ architecture, isMusl }: Target): Buffer | undefined {
  for (const resolveFrom of [resolveKoffi(), import.meta.filename, resolve('package.json')]) {
    const addon =
      resolveFrom && trySystemCall(() => readFileSync(resolveAddon(resolveFrom, architecture, isMusl)));
    if (addon) return addon;
  }
  return undefined;
}

function resolveKoffi(): string | undefined {
  return trySystemCall(() => resolvePackage('koffi'));
}

function getInstallCommand({ architecture }: Target): string {
  const koffi = resolveKoffi();
  const manifest = koffi && trySystemCall(() => readFileSync(resolve(koffi, '../package.json'), 'utf8'));
  const version: string = manifest ? JSON.parse(manifest).version : packageJson.optionalDependencies.koffi;
  // Without `--force`, npm rejects a package for another platform.
  return `npm install --force --no-save ${getAddonPackageName(architecture)}@${version.replace('^', '')}`;
}

const PLACEHOLDER = '|ralc:addon-placeholder|';

/**
 * Returns a module that exports the addon in the form that `createBundledLibc` takes, with a placeholder for the
 * bytes. V8 scans a comment several times faster than a string, but only a string survives a library's
 * bundler.
 */
export function createAddonModule(container: 'comment' | 'string'): JavaScript {
  return {
    code:
      container === 'comment'
        ? `export function embeddedAddon() {\n/*! ${ADDON_NOTICE} ${PLACEHOLDER} */\n}`
        : `/*! ${ADDON_NOTICE} */\nexport const embeddedAddon = '${PLACEHOLDER}';`,
  };
}

/** Replaces the placeholder after linking, so that the bytes pass through neither esbuild nor a source map. */
export async function insertAddon(linked: JavaScript, addon: Uint8Array): Promise<JavaScript> {
  const precompressedPath = getDistPath(getCompressedAddonName(addon));
  const base64 = existsSync(precompressedPath)
    ? readFileSync(precompressedPath, 'latin1')
    : await compressAddon(addon);
  return editJavaScript(linked, (text) => text.replace(PLACEHOLDER, `|${base64}|`));
}
