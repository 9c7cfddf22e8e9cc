/** The builtins and keywords of POSIX shells and bash for which no program exists, or none that has their effect. */
import { FOREIGN_WORDS } from '../../syntax/foreign-syntax.ts';
import type { Command } from '../core.ts';
import type { CheckError } from '../errors/type-error.ts';
import type { HandlerAnalysis, ProgramPoint } from './handler-analysis.ts';

/** Those whose hint is in `FOREIGN_WORDS`. */
const SHARED_NAMES =
  'then elif fi do while until function local declare readonly set trap shift break continue read wait . pushd';

const LOOKUP_HINT = 'write `find-command NAME` to look a program up, or `^NAME` to run it';
const ENVIRONMENT_HINT = 'write `within [env: [NAME: value]] { … }`';
const DIRECTORY_HINT = 'write `within [dir: path] { … }`';
const LINES_HINT = 'write `let lines = from-lines-list path`';
const JOB_HINT = 'keep the handle: `let job = cmd &`, then `await $job` or `cancel $job`';
const LIMIT_HINT =
  'set it for one program: `sh -c \'umask 077; exec "$@"\' sh cmd`, and likewise for `ulimit`';

const HINTS: ReadonlyMap<string, string> = new Map([
  ...SHARED_NAMES.split(' ').map((name) => [name, FOREIGN_WORDS.get(name)!] as const),
  ['command', LOOKUP_HINT],
  ['type', LOOKUP_HINT],
  ['hash', LOOKUP_HINT],
  ['builtin', 'call the command by its name'],
  ['eval', 'write `run-command $argv` for a computed program, or `sh -c $text` for shell code'],
  ['export', ENVIRONMENT_HINT],
  ['unset', 'write `within [unset-env: [NAME]] { … }`'],
  ['typeset', 'write `let name = value`'],
  ['getopts', 'write `let options: [verbose: Bool = false] = from-args`'],
  ['shopt', 'ral has no shell options; `glob` expands a pattern'],
  ['popd', DIRECTORY_HINT],
  ['dirs', DIRECTORY_HINT],
  ['mapfile', LINES_HINT],
  ['readarray', LINES_HINT],
  ['jobs', JOB_HINT],
  ['fg', JOB_HINT],
  ['bg', JOB_HINT],
  ['disown', JOB_HINT],
  ['umask', LIMIT_HINT],
  ['ulimit', LIMIT_HINT],
  ['done', 'a loop is a function with a block: `for $items { |item| … }`'],
  ['esac', 'compare values with `if` and `elsif`'],
  [':', 'an empty block, `{ }`, does nothing'],
]);

/** A bare call of a shell builtin's name that has no handler in static scope. */
export interface ShellBuiltinCall {
  readonly head: Command['head'];
  readonly point: ProgramPoint;
}

export function isShellBuiltin(name: string): boolean {
  return HINTS.has(name);
}

/** Reports each of `calls`: as an error, or as a warning if only a catch-all or unknown handler may take it. */
export function checkShellBuiltinCalls(
  calls: readonly ShellBuiltinCall[],
  handlerAnalysis: HandlerAnalysis,
): CheckError[] {
  return calls.flatMap(({ head: { text: name, span }, point }): CheckError[] => {
    const mayBeHandled = handlerAnalysis.mayBeHandled(name, point);
    if (mayBeHandled && handlerAnalysis.hasNamedHandler(name)) return [];
    return [{ kind: 'shell-builtin', span, name, hint: HINTS.get(name)!, mayBeHandled }];
  });
}
