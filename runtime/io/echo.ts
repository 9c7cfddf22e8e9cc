import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import { formatValue } from '../values/format.ts';
import type { Value } from '../values/value.ts';

export function echo(cx: Context, args: readonly Value[], at: Site): null {
  return printText(cx, `${args.map((value) => formatValue(value)).join(' ')}\n`, at);
}

/** `echo` for `line`, which is already formatted and includes its newline. */
export function printText(cx: Context, line: string, at: Site): null {
  cx.stdout.write(cx, line, at);
  return null;
}
