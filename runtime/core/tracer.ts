import type { Site } from '../base/site.ts';
import type { Value } from '../values/value.ts';
import type { Context } from './context.ts';

/** Enables tracing. Children do not inherit it: a child ral program does not know its parent's secrets. */
export const TRACE_VARIABLE = 'RALC_TRACE';

/** Wraps the execution of each external command, which it starts by calling `run`. */
export type Tracer = (
  cx: Context,
  argv: readonly string[],
  directory: string,
  run: (cx: Context) => Promise<Value>,
  at: Site,
) => Promise<Value>;
