import { isMuslProcess } from '../../runtime/os/libc/addon.ts';
import { trySystemCall } from '../../runtime/os/errors.ts';
import type { LinkOptions } from './public-types.ts';

/** The Linux platform that an output targets. */
export interface Target {
  /** As in `process.arch`. */
  readonly architecture: string;
  readonly isMusl: boolean;
}

/**
 * Returns the platform that `target` names, or else the host's. Returns undefined for a host that is not
 * Linux.
 */
export function getTarget({ target }: Pick<LinkOptions, 'target'>): Target | undefined {
  if (target) return { architecture: target.split('-')[1]!, isMusl: target.endsWith('-musl') };
  if (process.platform !== 'linux') return undefined;
  return { architecture: process.arch, isMusl: trySystemCall(isMuslProcess) ?? false };
}

export function isHostTarget(name: string): boolean {
  const host = getTarget({});
  return host !== undefined && name === `linux-${host.architecture}${host.isMusl ? '-musl' : ''}`;
}
