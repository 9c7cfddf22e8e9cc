import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

/** The C string that `--version` prints, and the `#!` argument that a single-binary build installs. */
const SIGNATURES = ['GNU coreutils\0', '--coreutils-prog-shebang='];
/** More than the size of a single-binary build. */
const MAX_PROGRAM_SIZE = 4_194_304;

const resultsByPath = /* @__PURE__ */ new Map<string, boolean>();

/**
 * Whether the program at `path` belongs to GNU coreutils, unlike BusyBox, uutils or a wrapper such as safe-rm.
 * Each path is read once in a process.
 */
export function isGnuCoreutilsProgram(path: string): boolean {
  let result = resultsByPath.get(path);
  if (result === undefined)
    resultsByPath.set(path, (result = trySystemCall(() => hasSignature(path)) ?? false));
  return result;
}

function hasSignature(path: string): boolean {
  if (fs.statSync(path).size > MAX_PROGRAM_SIZE) return false;
  const content = fs.readFileSync(path);
  return SIGNATURES.some((signature) => content.includes(signature));
}
