import { detachStandardFiles } from '../os/node-defaults.ts';

/** Clamps `status` to 0-255. No status other than 0 becomes 0. */
export function toProcessStatus(status: number): number {
  return status < 0 ? 255 : Math.min(status, 255);
}

export function exitWithStatus(status: number): void {
  detachStandardFiles();
  process.exit(toProcessStatus(status));
}
