import { createRegion, RegionSet, type Region } from './regions.ts';

export type FileOperation = 'read' | 'write';

export interface FileRules {
  readonly read: RegionSet;
  readonly write: RegionSet;
  readonly deny: readonly Region[];
}

export function intersectFileRules(outer: FileRules, inner: FileRules): FileRules {
  return {
    read: outer.read.intersect(inner.read),
    write: outer.write.intersect(inner.write),
    deny: [...outer.deny, ...inner.deny],
  };
}

/** Returns the denied regions, with each path's links resolved both at decoding time and now. */
export function getDeniedRegions({ deny }: FileRules): RegionSet {
  return new RegionSet([...deny, ...deny.map(({ path }) => createRegion(path))]);
}

/** Returns the region that allows `operation` on `realPath`, or undefined if none does or the path is denied. */
export function findGrantingRegion(
  rules: FileRules,
  operation: FileOperation,
  realPath: string,
): Region | undefined {
  const region = rules[operation].findContaining(realPath);
  return region && !getDeniedRegions(rules).findContaining(realPath) ? region : undefined;
}
