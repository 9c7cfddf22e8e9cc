import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import packageJson from '../../../package.json' with { type: 'json' };
import { addShebang } from '../edit.ts';
import { InputError } from '../input-error.ts';
import { getDistPath } from '../installation.ts';
import type { PrintedProgram } from '../modules.ts';
import { listAncestorPaths } from '../paths.ts';
import { writeOutputs, type OutputFile } from '../output.ts';
import type { LinkOptions } from '../public-types.ts';
import { getTarget } from '../targets.ts';
import { ADDON_FILE } from './addon-file.ts';
import type { Archiver } from './archive.ts';
import { readDataFiles } from './data.ts';
import { writeDirectory } from './directory.ts';
import { computeSha256, MANIFEST_FILE, type Manifest } from './manifest.ts';
import { linkSharedRuntime, linkBundleExecutable, RUNTIME_FILE } from './shared-runtime.ts';

const PREFLIGHT_FILE = 'preflight';

interface Entry {
  /** The path of the script. */
  readonly source: string;
  /** The path of its executable, relative to the root of the artifact. */
  readonly path: string;
  readonly program: PrintedProgram;
}

interface Bundle {
  /** Not empty. */
  readonly entries: readonly Entry[];
  readonly addon: Uint8Array | undefined;
  /** Undefined if the output is a directory. */
  readonly archiver: Archiver | undefined;
  /** Every input file that was read. None may be overwritten. */
  readonly sourcePaths: readonly string[];
}

/** Links `entries`, and writes them to `options.output` with the data files in `options.include` and a manifest. */
export async function writeBundle(
  { entries, addon, archiver, sourcePaths }: Bundle,
  options: LinkOptions & { readonly output: string; readonly include?: readonly string[] | undefined },
): Promise<void> {
  const { output, include = [] } = options;
  const data = readDataFiles(include, [dirname(entries[0]!.source), '.'], output);
  validateUniquePaths([...entries, ...data]);
  const files = appendManifest(entries, [...(await linkProgramFiles(entries, addon, options)), ...data]);

  const inputs = [...sourcePaths, ...data.map(({ source }) => source)];
  if (archiver) writeOutputs([{ path: output, content: await archiver(files) }], inputs);
  else writeDirectory(output, files, inputs);
}

async function linkProgramFiles(
  entries: readonly Entry[],
  addon: Uint8Array | undefined,
  options: LinkOptions,
): Promise<OutputFile[]> {
  const runtime = await linkSharedRuntime(
    entries.map(({ program }) => program),
    options,
    addon !== undefined,
  );
  const executables = await Promise.all(
    entries.map(async ({ path, program }) => ({
      path,
      content: await linkBundleExecutable(path, program, options),
      isExecutable: true,
    })),
  );
  const preflight = addShebang(
    PREFLIGHT_FILE,
    { code: readFileSync(getDistPath('preflight.js'), 'utf8') },
    getTarget(options),
  );
  return [
    ...executables,
    { path: RUNTIME_FILE, content: runtime },
    ...(addon ? [{ path: ADDON_FILE, content: addon }] : []),
    { path: PREFLIGHT_FILE, content: preflight.code, isExecutable: true },
  ];
}

/** Throws if two `members` have the same path, or if one's path is an ancestor directory of another's. */
function validateUniquePaths(members: readonly { path: string; source: string }[]): void {
  const owners = new Map(
    [MANIFEST_FILE, RUNTIME_FILE, ADDON_FILE, PREFLIGHT_FILE].map((path) => [
      path,
      "one of ralc's own files",
    ]),
  );
  const shortestFirst = members.toSorted((a, b) => a.path.length - b.path.length);
  for (const { path, source } of shortestFirst) {
    const conflictingPath = [...listAncestorPaths(path)].find((conflictingPath) =>
      owners.has(conflictingPath),
    );
    if (conflictingPath !== undefined) {
      throw new InputError(
        `'${source}' and ${owners.get(conflictingPath)} both need the name '${conflictingPath}' in the artifact`,
      );
    }
    owners.set(path, `'${source}'`);
  }
}

/** Returns `files` sorted by path, for reproducibility, followed by their manifest. */
function appendManifest(entries: readonly Entry[], files: readonly OutputFile[]): OutputFile[] {
  const comparePaths = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);
  const sorted = files.toSorted(comparePaths);
  const manifest: Manifest = {
    format: 'ralc-bundle/1',
    ralc: packageJson.version,
    node: packageJson.engines.node,
    entries: entries.toSorted(comparePaths).map(({ path, source, program }) => ({
      name: path,
      source: basename(source),
      ...program.requiredVariables,
      ...program.externals,
      ...(program.javaScriptModules.length > 0 && { javaScriptModules: program.javaScriptModules }),
    })),
    files: sorted.map(({ path, content }) => ({
      path,
      size: Buffer.byteLength(content),
      sha256: computeSha256(content),
    })),
  };
  return [...sorted, { path: MANIFEST_FILE, content: `${JSON.stringify(manifest, null, 2)}\n` }];
}
