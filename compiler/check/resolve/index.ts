import { basename } from 'node:path';
import { deduplicateDiagnostics, type Diagnostic, type SourceFile } from '../../syntax/diagnostic.ts';
import { isSyntaxError } from '../../syntax/errors.ts';
import type { Binder, BuiltinName, Program } from '../core.ts';
import type { Context, Resolution, ResolveOptions } from './context.ts';
import { getUnhandledLints } from './lints.ts';
import { findOverriddenBuiltins } from './handlers.ts';
import { resolveModuleBody, createPartialModule } from './modules.ts';
import { PathFlow } from './path-flow.ts';
import { Scope } from './scope.ts';

export type { ResolveOptions } from './context.ts';

export interface Resolved {
  readonly program: Program;
  readonly diagnostics: readonly Diagnostic[];
  /** The heads that `options.isBuiltinCall` decides. */
  readonly overriddenHeads: readonly BuiltinName[];
}

/**
 * Parses `file` and the modules that it loads, and translates them to the core language. Unless
 * `options.recover` is set, a syntax error in any of them produces only that diagnostic and an empty program.
 * `overridden` contains the builtins for which the program is already known to declare a handler.
 */
export function resolveNames(
  file: SourceFile,
  options: ResolveOptions = {},
  overridden: ReadonlySet<string> = new Set(),
): Resolved {
  const inherited = (options.inherited ?? []).map((name): Binder => ({
    name,
    span: { file, start: 0, end: 0 },
  }));
  const resolution: Resolution = {
    options,
    diagnostics: [],
    parsed: new Map(),
    usedModules: new Map(),
    unreferencedInherited: new Set(inherited),
    handledNames: new Set(options.handledNames),
    pendingLints: [],
    overridden,
    overriddenHeads: [],
    blockKeys: new Set(),
    pathFlow: new PathFlow(),
    hasUnknownHandlers: false,
    linkedSourceCount: 0,
  };
  const context: Context = {
    resolution,
    scope: new Scope(),
    file,
    location: basename(file.path),
    loader: undefined,
  };
  for (const binder of inherited) context.scope.bind(binder);
  const entry = createPartialModule(context);
  resolveModuleBody(context, entry);
  // A handler may be declared after the calls that it receives, so those have to be resolved again.
  const found = findOverriddenBuiltins(resolution);
  if (found.size > overridden.size) return resolveNames(file, options, found);

  const mentionsHome = [...resolution.parsed.keys()].some(({ text }) => /["']~|xdg:/.test(text));
  const diagnostics = deduplicateDiagnostics([
    ...resolution.diagnostics,
    ...getUnhandledLints(resolution),
    ...(mentionsHome ? resolution.pathFlow.findUnexpandedPaths() : []),
  ]);
  const syntaxError = options.recover ? undefined : diagnostics.find(isSyntaxError);
  if (syntaxError)
    return {
      program: { entry: createPartialModule(context), used: [], inherited: [], overridden: [] },
      diagnostics: [syntaxError],
      overriddenHeads: [],
    };
  const referenced = inherited.filter((binder) => !resolution.unreferencedInherited.has(binder));
  return {
    program: {
      entry,
      used: [...resolution.usedModules.values()],
      inherited: referenced,
      overridden: [...overridden],
    },
    diagnostics,
    overriddenHeads: resolution.overriddenHeads,
  };
}
