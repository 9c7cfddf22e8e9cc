import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';

export function writeOutput(cx: Context, data: string | Uint8Array, at: Site): null {
  if (data.length > 0) cx.stdout.write(cx, data, at);
  return null;
}
