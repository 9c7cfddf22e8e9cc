import { Exit } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getAmbientArgs } from '../../core/ambient.ts';
import type { Context } from '../../core/context.ts';
import { maskSecrets } from '../../core/secrets.ts';
import type { RecordDescriptor } from '../../features/validation/descriptor.ts';
import { validateValue } from '../../features/validation/validator.ts';
import type { Value } from '../../values/value.ts';
import { CommandLineParser, UsageError } from './command-line-parser.ts';
import { formatHelp, formatUsageLine } from './usage.ts';
import { getPathModule } from '../../os/path-module.ts';

const USAGE_ERROR_STATUS = 2;

/** Parses `$ARGS`. For `--help` or a usage error, it prints a message and throws an `Exit`. */
export function fromArgsAs(cx: Context, type: RecordDescriptor, at: Site): Value {
  const parser = new CommandLineParser(type, getAmbientArgs(cx) as readonly string[], at);
  const programName = getPathModule().basename(cx.run.scriptPath ?? at.file.path);
  if (parser.isHelpRequested()) {
    cx.uncapturedStdout.write(cx, maskSecrets(formatHelp(programName, type), cx.run), at);
    throw new Exit(0);
  }
  try {
    return validateValue(parser.parse(), type, at);
  } catch (thrown) {
    if (!(thrown instanceof UsageError)) throw thrown;
    const lines = [
      `${programName}: ${thrown.message}`,
      formatUsageLine(programName, type),
      'Run it with --help for details.',
    ];
    cx.stderr.write(cx, maskSecrets(`${lines.join('\n')}\n`, cx.run), at);
    throw new Exit(USAGE_ERROR_STATUS);
  }
}
