/** The `preflight` executable of an artifact: a read-only check that the host can run the artifact. */
import { findScriptPath } from '../../../runtime/entry/script-path.ts';
import { ADDON_FILE } from './addon-file.ts';
import { computeSha256, MANIFEST_FILE, type Manifest, type ManifestFile } from './manifest.ts';

/** For a check at image build time, when the variables of the deployment are not yet set. */
const SKIP_VARIABLES_OPTION = '--skip-variables';

// Replaced by `reportProblems`, so that a check that never settles is a failure.
process.exitCode = 1;
if ('getBuiltinModule' in process) void findProblems().then(reportProblems);
else reportProblems([formatNodeVersionError(`the one named in ${MANIFEST_FILE}`)]);

function reportProblems(problems: readonly string[]): void {
  for (const problem of problems) console.error(`preflight: ${problem}`);
  if (problems.length === 0) printNote('ok');
  process.exitCode = problems.length === 0 ? 0 : 1;
}

function printNote(note: string): void {
  console.log(`preflight: ${note}`);
}

/** Each alternative of the range is `^MAJOR.MINOR` or `>=MAJOR.MINOR`. */
function isNodeVersionSupported(range: string): boolean {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return [...range.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(([, operator, minimumMajor, minimumMinor]) =>
    major === Number(minimumMajor)
      ? minor >= Number(minimumMinor)
      : operator === '>=' && major > Number(minimumMajor),
  );
}

function formatNodeVersionError(requiredVersion: string): string {
  return `this is Node ${process.versions.node}, and the artifact needs ${requiredVersion}`;
}

async function findProblems(): Promise<string[]> {
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const { join } = process.getBuiltinModule('node:path');
  const resolveArtifactPath = (path: string): string => join(findScriptPath()!, '..', path);
  const readArtifactFile = (path: string): Buffer => readFileSync(resolveArtifactPath(path));
  try {
    const manifest: Manifest = JSON.parse(readArtifactFile(MANIFEST_FILE).toString());
    if (!isNodeVersionSupported(manifest.node)) return [formatNodeVersionError(manifest.node)];
    const fileProblems = manifest.files.flatMap((file) => verifyFileHash(file, readArtifactFile));
    return [
      ...fileProblems,
      // A changed addon must not be loaded.
      ...(fileProblems.length === 0 ? await findPipeProblems(manifest, resolveArtifactPath) : []),
      ...findMissingCommands(manifest),
      ...(process.argv.includes(SKIP_VARIABLES_OPTION, 2) ? [] : findMissingVariables(manifest)),
    ];
  } catch (error) {
    return [`cannot use ${MANIFEST_FILE}: ${(error as Error).message}`];
  }
}

function verifyFileHash(file: ManifestFile, readArtifactFile: (path: string) => Buffer): string[] {
  try {
    return computeSha256(readArtifactFile(file.path)) === file.sha256 ? [] : [`changed file: ${file.path}`];
  } catch {
    return [`missing file: ${file.path}`];
  }
}

async function findPipeProblems(
  { entries, files }: Manifest,
  resolveArtifactPath: (path: string) => string,
): Promise<string[]> {
  if (entries.every(({ commands, complete }) => complete && commands.length === 0)) return [];
  // Imported here, because the runtime throws as it loads on an unsupported Node.
  const { verifyPipeCreation } = await import('./verify-pipe-creation.ts');
  const hasAddon = files.some(({ path }) => path === ADDON_FILE);
  return verifyPipeCreation(hasAddon ? resolveArtifactPath(ADDON_FILE) : undefined);
}

function findMissingCommands({ entries }: Manifest): string[] {
  for (const location of entries.flatMap(({ unknownLoads }) => unknownLoads)) {
    printNote(`not checked, as its path is known only at run time: the file loaded at ${location}`);
  }
  for (const location of entries.flatMap(({ computedCommands = [] }) => computedCommands)) {
    printNote(`not checked, as its name is known only at run time: the program run at ${location}`);
  }
  return [...new Set(entries.flatMap(({ commands }) => commands))].sort().flatMap((command) => {
    const dependentEntries = entries.filter(({ commands }) => commands.includes(command));
    const description = `${command} (run by ${dependentEntries.map(({ name }) => name).join(', ')})`;
    const candidates = getCandidatePaths(command);
    if (!candidates) printNote(`not checked, as its path is resolved at run time: ${description}`);
    else if (candidates.some(isExecutableFile)) return [];
    else if (dependentEntries.every(({ optional }) => optional.includes(command)))
      printNote(`missing optional command: ${description}`);
    else return [`missing command: ${description}`];
    return [];
  });
}

/** As for `from-env`, an empty variable is missing. */
function findMissingVariables({ entries }: Manifest): string[] {
  const describeMissing = (key: 'variables' | 'conditionalVariables'): string[] =>
    [...new Set(entries.flatMap((entry) => entry[key] ?? []))]
      .filter((variable) => !process.env[variable])
      .sort()
      .map((variable) => {
        const entryNames = entries.filter((entry) => entry[key]?.includes(variable)).map(({ name }) => name);
        return `${variable} (read by ${entryNames.join(', ')})`;
      });
  for (const description of describeMissing('conditionalVariables'))
    printNote(`missing variable that a run may not need: ${description}`);
  return describeMissing('variables').map((description) => `missing variable: ${description}`);
}

function getCandidatePaths(command: string): string[] | undefined {
  const { PATH = '', HOME = '' } = process.env;
  if (command.startsWith('/')) return [command];
  if (command.startsWith('~/')) return [HOME + command.slice(1)];
  if (command.includes('/')) return undefined;
  return PATH.split(':').map((directory) => `${directory || '.'}/${command}`);
}

function isExecutableFile(path: string): boolean {
  const { accessSync, constants, statSync } = process.getBuiltinModule('node:fs');
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
