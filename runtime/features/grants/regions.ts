import { normalizePath } from '../../os/normalize-path.ts';
import { resolveLinks } from './links.ts';

/** A path and its descendants, resolved when its grant was decoded. */
export interface Region {
  /** The absolute path as the grant specifies it. */
  readonly path: string;
  /** `path` with its symbolic links resolved. Permission checks use this. */
  readonly realPath: string;
}

export function createRegion(rawPath: string): Region {
  const path = removeDotComponents(rawPath);
  return { path, realPath: resolveLinks(path) };
}

/** Returns an absolute path without `.` or `..` that the kernel resolves as it does `path`. */
export function removeDotComponents(path: string): string {
  const normalized = normalizePath(path);
  const parent = /^.*\/\.\.(?=\/|$)/s.exec(normalized)?.[0];
  const realPath = parent && resolveLinks(parent);
  return realPath ? normalizePath(realPath + normalized.slice(parent.length)) : normalized;
}

/** Returns the absolute `path` followed by each of its ancestors, ending with the root. */
export function listPathAndAncestors(path: string): string[] {
  const paths: string[] = [];
  for (let end = path.length; end > 1; end = path.lastIndexOf('/', end - 1)) paths.push(path.slice(0, end));
  return path === '' ? paths : [...paths, '/'];
}

export function isWithin(path: string, directory: string): boolean {
  return listPathAndAncestors(path).includes(directory);
}

/** Regions indexed by real path, so that the lookup time is independent of their number. */
export class RegionSet<R extends Region = Region> {
  private readonly byRealPath: ReadonlyMap<string, R>;

  /** If several regions in `all` have the same real path, lookups return the last. */
  constructor(readonly all: readonly R[]) {
    this.byRealPath = new Map(all.map((region) => [region.realPath, region]));
  }

  /** Returns the innermost region that contains `realPath`. */
  findContaining(realPath: string): R | undefined {
    const closest = listPathAndAncestors(realPath).find((path) => this.byRealPath.has(path));
    return closest === undefined ? undefined : this.byRealPath.get(closest);
  }

  /** Returns the intersection with `other`. Where two regions nest, that is the inner one. */
  intersect(other: RegionSet): RegionSet {
    const fromOther = new RegionSet(other.all.filter(({ realPath }) => this.findContaining(realPath)));
    const fromThis = this.all.filter(
      ({ realPath }) => other.findContaining(realPath) && !fromOther.findContaining(realPath),
    );
    return new RegionSet([...fromOther.all, ...fromThis]);
  }
}
