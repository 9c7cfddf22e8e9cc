import { createBuiltinFailure } from '../../base/failure.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { dispatchCommand } from '../../features/handlers/dispatch.ts';
import { findNamedFrame } from '../../features/handlers/handlers.ts';
import { guardArgv } from '../../process/argv.generated.ts';
import { runExternal } from '../../process/external.ts';
import type { Redirect } from '../../process/redirects/redirect.ts';
import { isCommandPath } from '../../base/command-path.ts';
import { expectListItems } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

/** A command whose program is computed. */
export interface ComputedCommand {
  readonly name: string;
  readonly args: readonly Value[];
  /** The site of the call, with `name` as its command. */
  readonly site: Site;
}

export function runCommand(cx: Context, argv: Value, at: Site): MaybePromise<Value> {
  return runCommandWithRedirects(cx, expectListItems(argv, at), [], at);
}

export function runCommandWithRedirects(
  cx: Context,
  argv: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
): MaybePromise<Value> {
  if (findNamedFrame(cx, at.command!)) return dispatchCommand(cx, at.command!, argv, redirects, at);
  const { name, args, site } = parseArgv(argv, at);
  return (isCommandPath(name) ? runExternal : dispatchCommand)(cx, name, args, redirects, site);
}

export function parseArgv(argv: readonly Value[], at: Site, emptyHint?: string): ComputedCommand {
  if (argv.length === 0)
    throw createBuiltinFailure(at, 'expected a program to run, got no arguments', { hint: emptyHint });
  const [name] = guardArgv(at.command!, argv.slice(0, 1), at);
  if (!name) throw createBuiltinFailure(at, 'the name of the program is empty');
  return { name, args: argv.slice(1), site: { ...at, command: name } };
}
