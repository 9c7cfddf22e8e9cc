import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Termination } from '../os/backend.ts';
import { SigpipeFailure } from '../io/broken-pipe.ts';
import { NOT_EXECUTABLE, NOT_FOUND } from './spawn-failures.ts';

const SIGPIPE = 13;
export const KILLED_BY_SIGPIPE: Termination = { code: 0, signal: SIGPIPE };

/**
 * Creates the failure of a `name` that is not on PATH. `isUsedAsValue` is set for a case like `let name =
 * world`.
 */
export function createNotFoundFailure(name: string, isUsedAsValue: boolean, at: Site): Failure {
  const hints = [
    at.nearName && `did you mean \`${at.nearName}\`?`,
    isUsedAsValue && `a bare word here is run as a command; for text, quote it: '${name}'`,
  ];
  const hint = hints.filter(Boolean).join(' Otherwise, ') || undefined;
  return new Failure(`${name}: command not found`, at, { status: NOT_FOUND, hint });
}

export function createNotExecutableFailure(name: string, nonExecutablePath: string, at: Site): Failure {
  return new Failure(`${name}: permission denied: ${nonExecutablePath} has no execute permission`, at, {
    status: NOT_EXECUTABLE,
  });
}

export function getExitStatus({ code, signal }: Termination): number {
  return signal === 0 ? code : 128 + signal;
}

/** A sandbox reports its program's death by signal N as exit status 128 + N. Converts that back for SIGPIPE. */
export function decodeSandboxTermination(termination: Termination): Termination {
  return termination.code === 128 + SIGPIPE ? KILLED_BY_SIGPIPE : termination;
}

export function createTerminationFailure(
  name: string,
  argv: readonly string[],
  termination: Termination,
  at: Site,
  cause?: string,
): Failure {
  const { code, signal } = termination;
  const status = getExitStatus(termination);
  if (signal === 0) {
    const message = `${name}: exited with status ${code}${cause ? `: ${cause}` : ''}`;
    return new Failure(message, at, {
      status,
      failedCommand: { argv },
      hint: getWildcardHint(argv),
      isStatusOnly: !cause,
    });
  }
  const signalEntry = Object.entries(process.getBuiltinModule('node:os').constants.signals).find(
    ([, number]) => number === signal,
  );
  const message = `${name}: killed by signal ${signal}${signalEntry ? ` (${signalEntry[0]})` : ''}`;
  return new (signal === SIGPIPE ? SigpipeFailure : Failure)(message, at, {
    status,
    failedCommand: { argv },
    isStatusOnly: true,
  });
}

/** Matches a path that contains `*`. Most regular expressions and scripts have other punctuation, or `.*`. */
const WILDCARD = /^[\w./-]*(?<!\.)\*[\w./*-]*$/;

function getWildcardHint(argv: readonly string[]): string | undefined {
  // The command usually expands the value of a long option itself, as in `find -name '*.log'`.
  const pattern = argv.find(
    (argument, index) => WILDCARD.test(argument) && !/^-(-.|\w{4})/.test(argv[index - 1] ?? ''),
  );
  return pattern && `ral does not expand ${pattern}; for the files that match, write ...!{glob '${pattern}'}`;
}
