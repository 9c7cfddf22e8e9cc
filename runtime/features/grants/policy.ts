import type { CommandRules } from './commands.ts';
import { intersectFileRules, type FileRules } from './files.ts';

/** The permissions of one grant, or the intersection of several. */
export interface Policy {
  /** A command must be allowed by every element. */
  readonly commands: readonly CommandRules[];
  /** Undefined while no grant restricts files. */
  readonly files: FileRules | undefined;
  readonly network: boolean;
  readonly changeDirectory: boolean;
  readonly audited: boolean;
}

export function hasRestrictions({ commands, files, network, changeDirectory }: Policy): boolean {
  return commands.length > 0 || files !== undefined || !network || !changeDirectory;
}

export function intersectPolicies(outer: Policy, inner: Policy): Policy {
  return {
    commands: [...outer.commands, ...inner.commands],
    files:
      outer.files && inner.files
        ? intersectFileRules(outer.files, inner.files)
        : (outer.files ?? inner.files),
    network: outer.network && inner.network,
    changeDirectory: outer.changeDirectory && inner.changeDirectory,
    audited: outer.audited || inner.audited,
  };
}
