import { fs } from '../../../os/descriptors.ts';
import { tryStat } from '../../../os/file-status.ts';
import { getDeniedRegions, type FileRules } from '../files.ts';
import { resolveLinks } from '../links.ts';
import { isWithin, listPathAndAncestors, createRegion, type Region } from '../regions.ts';

/** Paths that programs need in order to start. They are readable under every `fs` grant that does not deny them. */
export const SYSTEM_PATHS = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/libx32',
  '/nix/store',
  '/etc/alternatives',
  '/etc/ld.so.cache',
  '/etc/ld.so.conf',
  '/etc/ld.so.conf.d',
  '/etc/ld-musl-x86_64.path',
  '/etc/ld-musl-aarch64.path',
  '/etc/localtime',
  '/etc/nsswitch.conf',
  '/etc/hosts',
  '/etc/resolv.conf',
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/ssl/openssl.cnf',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust',
  '/etc/ca-certificates',
];

/** A child's view of the file system. */
export interface Mounts {
  /** Bubblewrap's command-line options. */
  readonly options: string[];
  /** Denied paths that do not exist but that the child could create. Each needs a mount point to be masked. */
  readonly placeholders: string[];
}

/**
 * Starts from an empty, read-only root, mounts what `rules` allow, and masks what they deny. `isPlaceholder`
 * identifies a path that exists only as a mount point of another sandbox.
 */
export function planMounts(
  rules: FileRules,
  program: string,
  directory: string,
  isPlaceholder: (path: string) => boolean,
): Mounts {
  const denied = getDeniedRegions(rules);
  const isMountable = ({ realPath }: Region): boolean =>
    !isProvidedBySandbox(realPath) &&
    !denied.findContaining(realPath) &&
    fs.existsSync(realPath) &&
    resolveLinks(realPath) === realPath;
  const writable = rules.write.all.filter(isMountable);
  const readable = [...[...SYSTEM_PATHS, program].map(createRegion), ...rules.read.all].filter(isMountable);
  const writeRoots = new Set(findOutermostPaths(writable.map(({ realPath }) => realPath)));
  const readRoots = findOutermostPaths(readable.map(({ realPath }) => realPath)).filter(
    (root) => !isUnderAnyRoot(writeRoots, root),
  );
  const roots = new Set([...readRoots, ...writeRoots]);

  const isReachable = (path: string): boolean =>
    fs.existsSync(path)
      ? isProvidedBySandbox(path) || isUnderAnyRoot(roots, path)
      : !isProvidedBySandbox(path) && isUnderAnyRoot(writeRoots, path);
  const maskedPaths = findOutermostPaths(denied.all.map(({ realPath }) => realPath)).filter(isReachable);
  const placeholders = maskedPaths.filter((path) => !fs.existsSync(path) || isPlaceholder(path));
  const hiddenDirectories = maskedPaths.filter(isDirectory);
  // A mount point cannot be renamed, so renaming an ancestor cannot move a denied path out of its mask.
  const pinnedAncestors = maskedPaths
    .flatMap(listAncestors)
    .filter((path) => !isProvidedBySandbox(path) && isUnderAnyRoot(writeRoots, path));
  const start = createRegion(directory);

  const steps: [destination: string, ...options: string[]][] = [
    ...readRoots.map((root) => createMountStep(root, '--ro-bind', root)),
    ...[...new Set([...writeRoots, ...pinnedAncestors])].map((root) => createMountStep(root, '--bind', root)),
    createMountStep('/proc', '--proc'),
    createMountStep('/dev', '--dev'),
    ...hiddenDirectories.map((path) => createMountStep(path, '--perms', '0111', '--tmpfs')),
    // Device files cannot be opened through this bind mount, so reads fail too.
    ...maskedPaths
      .filter((path) => !isDirectory(path))
      .map((path) => createMountStep(path, '--ro-bind', '/dev/null')),
    ...findLinkedRegions([...readable, ...writable, start], roots).map(({ path, realPath }) =>
      createMountStep(path, '--symlink', realPath),
    ),
    createMountStep(start.realPath, '--dir'),
  ];
  const readOnlyMounts = isUnderAnyRoot(roots, '/') ? hiddenDirectories : [...hiddenDirectories, '/'];
  return {
    options: [
      ...steps.sort(([a], [b]) => a.length - b.length).flatMap(([path, ...options]) => [...options, path]),
      ...readOnlyMounts.flatMap((path) => ['--remount-ro', path]),
    ],
    placeholders,
  };
}

function createMountStep(destination: string, ...options: string[]): [string, ...string[]] {
  return [destination, ...options];
}

/** Also true for a missing path, which will be created as a placeholder directory. */
function isDirectory(path: string): boolean {
  return tryStat(path)?.isDirectory() ?? true;
}

/** The sandbox mounts its own `/proc` and `/dev`, which a grant does not replace. */
function isProvidedBySandbox(path: string): boolean {
  return isWithin(path, '/proc') || (isWithin(path, '/dev') && !isWithin(path, '/dev/shm'));
}

function listAncestors(path: string): string[] {
  return listPathAndAncestors(path).slice(1);
}

function isUnderAnyRoot(roots: ReadonlySet<string>, path: string): boolean {
  return listPathAndAncestors(path).some((directory) => roots.has(directory));
}

function findOutermostPaths(paths: readonly string[]): string[] {
  const distinct = new Set(paths);
  return [...distinct].filter((path) => !listAncestors(path).some((directory) => distinct.has(directory)));
}

/** Returns the regions whose `path` goes through a symbolic link that is outside every mount in `roots`. */
function findLinkedRegions(regions: readonly Region[], roots: ReadonlySet<string>): Region[] {
  const linked = regions.filter(({ path, realPath }) => path !== realPath && !isUnderAnyRoot(roots, path));
  return findOutermostPaths(linked.map(({ path }) => path)).map(createRegion);
}
