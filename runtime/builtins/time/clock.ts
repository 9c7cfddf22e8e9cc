import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';

export function getTime(_cx: Context, _at: Site): number {
  return Date.now();
}
