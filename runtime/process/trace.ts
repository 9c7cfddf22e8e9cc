import { Failure, toOutcome } from '../base/failure.ts';
import { maskText } from '../base/mask-text.ts';
import { formatPosition, type Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import { getRawVariable } from '../core/environment.ts';
import { listSecretAppearances } from '../core/secrets.ts';
import { TRACE_VARIABLE, type Tracer } from '../core/tracer.ts';
import { DescriptorSink } from '../io/descriptor-sink.ts';

/** Returns the tracer for the command at `at`, if `--trace` or the variable `RALC_TRACE` in `cx` enables one. */
export function getTracer(cx: Context, at: Site): Tracer | undefined {
  const setting = getRawVariable(cx, TRACE_VARIABLE);
  if (setting === '1') return traceCommand;
  if (!setting || setting === '0') return cx.run.options.trace;
  throw new Failure(`${TRACE_VARIABLE} must be 1, 0 or empty, not '${setting}'`, at, {
    skipsFallbacks: true,
  });
}

/** Writes to the process's own standard error, which no redirect or capture affects. */
export const traceCommand: Tracer = async (cx, argv, directory, run, at) => {
  const log = new DescriptorSink(2, 'standard error');
  const appearances = listSecretAppearances(cx.run);
  const formatArgument = (argument: string): string => quoteArgument(maskText(argument, appearances));
  // A secret that contains spaces may span arguments.
  const command = maskText(argv.map(formatArgument).join(' '), appearances);
  const position = at.file.text ? `  at ${maskText(formatPosition(at), appearances)}` : '';
  log.write(cx, `+ ${command}  (in ${formatArgument(directory)})${position}\n`, at);
  const startTime = process.hrtime.bigint();
  let status = 0;
  try {
    return await run(cx);
  } catch (thrown) {
    status = toOutcome(thrown).status;
    throw thrown;
  } finally {
    const milliseconds = Number(process.hrtime.bigint() - startTime) / 1e6;
    log.write(cx, `- ${command}  (status ${status}, ${milliseconds.toFixed(1)} ms)${position}\n`, at);
  }
};

/** Quotes `argument` if its boundaries would be ambiguous or it contains control characters. */
function quoteArgument(argument: string): string {
  return /^[\w@%+=:,./-]+$/.test(argument) ? argument : JSON.stringify(argument);
}
