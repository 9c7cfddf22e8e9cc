import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';

export function clear(cx: Context, at: Site): null {
  cx.stdout.write(cx, '\x1b[H\x1b[2J\x1b[3J', at);
  return null;
}

export function reset(cx: Context, at: Site): null {
  cx.stdout.write(cx, '\x1bc', at);
  return null;
}
