import { resolveLinks } from './links.ts';
import type { Region, RegionSet } from './regions.ts';
import { getPathModule } from '../../os/path-module.ts';

/** A list allows only calls whose first argument is in the list. */
export type ExecPermission = 'allow' | 'deny' | readonly string[];

export interface DirectoryRule extends Region {
  readonly permission: 'allow' | 'deny';
}

/** The decoded `exec` map of one grant. */
export interface CommandRules {
  /** Keyed by bare command name, or by `getProgramIdentity`. */
  readonly rulesByName: ReadonlyMap<string, ExecPermission>;
  readonly directories: RegionSet<DirectoryRule>;
}

/** Resolves links in the directory of `file` but not its last component: a multi-call binary dispatches on its name. */
export function getProgramIdentity(file: string): string {
  const { basename, dirname, join } = getPathModule();
  return join(resolveLinks(dirname(file)), basename(file));
}

export function intersectPermissions(a: ExecPermission, b: ExecPermission): ExecPermission {
  if (a === 'deny' || b === 'deny') return 'deny';
  if (a === 'allow') return b;
  return b === 'allow' ? a : a.filter((subcommand) => b.includes(subcommand));
}

/** Returns the intersection of the permissions in `layers` for the command `name`, which resolved to `file`. */
export function getExecPermission(
  layers: readonly CommandRules[],
  name: string,
  file: string | undefined,
): ExecPermission {
  const { basename } = getPathModule();
  const resolvedPaths = file === undefined ? [] : [getProgramIdentity(file), resolveLinks(file)];
  const ownNames = [name.includes('/') ? undefined : name, resolvedPaths[0]].filter(
    (key) => key !== undefined,
  );
  // An `allow` rule matches only the command's own name; `deny` and subcommand rules also match its alternate
  // names.
  const alternateNames = [name, ...resolvedPaths].flatMap((path) => [path, basename(path)]);

  const getLayerPermission = ({ rulesByName, directories }: CommandRules): ExecPermission => {
    if (alternateNames.some((key) => rulesByName.get(key) === 'deny')) return 'deny';
    const ownPermissions = ownNames
      .map((key) => rulesByName.get(key))
      .filter((permission) => permission !== undefined);
    if (ownPermissions.length > 0) return ownPermissions.reduce(intersectPermissions);
    const [own, target] = resolvedPaths.map((path) => directories.findContaining(path)?.permission);
    if (own !== 'allow' || target === 'deny') return 'deny';
    return alternateNames.map((key) => rulesByName.get(key) ?? 'allow').reduce(intersectPermissions);
  };
  return layers.map(getLayerPermission).reduce(intersectPermissions, 'allow');
}
