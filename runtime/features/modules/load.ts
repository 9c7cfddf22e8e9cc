/** Implements `use` and `source`. `at.command` is the name of the form, and prefixes every error message. */
import { whenSettled, andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import { createBuiltinFailure, Exit, Failure, toOutcome } from '../../base/failure.ts';
import { createSourceFile, type Site, type SourceFile } from '../../base/site.ts';
import { getErrorCode, getErrorDescription, fs } from '../../os/descriptors.ts';
import type { Context } from '../../core/context.ts';
import { expectNonEmptyPath } from '../../core/paths.ts';
import { getSortedEntries } from '../../values/map.ts';
import type { RalMap, Value } from '../../values/value.ts';
import { listHandlerFrames } from '../handlers/handlers.ts';
import { filterPublicBindings } from './bindings.ts';
import type { LoadedModule } from '../../core/loader.ts';
import { findModule, resolveModulePath } from './resolution.ts';
import { isJavaScriptSpecifier, isPackageSpecifier } from './specifiers.ts';

const MAX_LOAD_DEPTH = 100;

/** Runs a module that was compiled with the program. */
export function loadLinked(
  cx: Context,
  location: string,
  code: (cx: Context) => MaybePromise<LoadedModule>,
  at: Site,
): MaybePromise<LoadedModule> {
  return runModule(cx, resolveModulePath(cx, location), code, at);
}

/** Whether the file of the linked module at `location` still has the text of `compiled`. */
export function isUnchanged(cx: Context, location: string, compiled: SourceFile): boolean {
  try {
    return (
      createSourceFile(location, fs.readFileSync(resolveModulePath(cx, location), 'utf8')).text ===
      compiled.text
    );
  } catch {
    return false;
  }
}

/**
 * Compiles and runs the file `specifier`, resolved relative to the module at `from`. `overridden` lists
 * the builtins for which the caller declares a handler, which may become active later.
 */
export function loadFile(
  cx: Context,
  specifier: Value,
  from: string,
  visibleBindings: RalMap,
  overridden: readonly string[],
  at: Site,
): MaybePromise<LoadedModule> {
  const name = expectNonEmptyPath(specifier, at);
  if (isJavaScriptSpecifier(name)) {
    throw createBuiltinFailure(at, `${name}: JavaScript cannot be loaded by a computed path`, {
      hint: 'pass a literal to `use`, in a `let` with an annotation',
    });
  }
  const path = findModule(cx, name, from, at.command === 'use');
  const inherited = getSortedEntries(visibleBindings).map(([key]) => key);
  const activeNames = listHandlerFrames(cx.shell.handlers).flatMap(({ handlersByName }) => [
    ...handlersByName.keys(),
  ]);
  const handledNames = [...overridden, ...activeNames];
  return runModule(
    cx,
    path,
    (inner) =>
      cx.run.loader!(path, readModuleFile(path, name, at), inherited, handledNames)(inner, visibleBindings),
    at,
  );
}

/** `use` as a first-class value. It has no enclosing module, so paths are relative to the main program. */
export function useFile(cx: Context, specifier: Value, at: Site): MaybePromise<Value> {
  return andThen(loadFile(cx, specifier, 'main', {}, [], at), ({ bindings }) =>
    filterPublicBindings(bindings),
  );
}

/** `source` as a first-class value. It has no enclosing scope, so it binds no names. */
export function sourceFile(cx: Context, specifier: Value, at: Site): MaybePromise<Value> {
  return andThen(loadFile(cx, specifier, 'main', {}, [], at), ({ value }) => value);
}

function runModule(
  cx: Context,
  path: string,
  code: (cx: Context) => MaybePromise<LoadedModule>,
  at: Site,
): MaybePromise<LoadedModule> {
  const loading = [...(cx.loadingModules ?? []), path];
  if (cx.loadingModules?.includes(path)) {
    const cycle = loading.slice(loading.indexOf(path)).map((file) => file.slice(file.lastIndexOf('/') + 1));
    throw createBuiltinFailure(at, `the files load each other in a cycle: ${cycle.join(' -> ')}`);
  }
  if (loading.length > MAX_LOAD_DEPTH)
    throw createBuiltinFailure(at, `load depth limit (${MAX_LOAD_DEPTH}) exceeded`);
  return whenSettled(
    () => {
      cx.permissions?.checkRead(cx, path, at);
      return code(cx.with({ loadingModules: loading }));
    },
    (loaded) => loaded,
    (thrown) => {
      throw prefixFailureMessage(toOutcome(thrown), cx, at);
    },
  );
}

function prefixFailureMessage(outcome: Failure | Exit, cx: Context, at: Site): Failure | Exit {
  if (outcome instanceof Exit || cx.task.cause || outcome.message.startsWith(`${at.command}: `))
    return outcome;
  return new Failure(`${at.command}: ${outcome.message}`, outcome.at ?? at, outcome);
}

function readModuleFile(path: string, name: string, at: Site): Uint8Array {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if (getErrorCode(error) !== 'ENOENT')
      throw new Failure(`${name}: ${getErrorDescription(error)}`, undefined);
    const hint = 'a package is found only at compile time, by a `use` with a literal name';
    throw new Failure(`${name}: not found`, undefined, {
      hint: at.command === 'use' && isPackageSpecifier(name) ? hint : undefined,
    });
  }
}
