/** `use` and `source` (§10.3 to §10.5). A file that cannot be linked statically is loaded at run time. */
import { posix } from 'node:path';
import { isJavaScriptSpecifier } from '../../../runtime/features/modules/specifiers.ts';
import type { SourceFile, Span } from '../../syntax/diagnostic.ts';
import { MAX_LINKED_SOURCES, MAX_LOAD_DEPTH } from '../../syntax/limits.ts';
import { parseFile, type ParseResult } from '../../syntax/parse.ts';
import type { Binder, Call, Invalid, Load, Module, Statement, Value } from '../core.ts';
import { getLiteralString } from '../nodes.ts';
import { reportDiagnostic, type Context } from './context.ts';
import { isExpanded } from './expansion.ts';
import { createImportError, resolveJavaScript } from './imports.ts';
import { createMissingModuleWarning } from './messages.ts';
import { Scope } from './scope.ts';
import { resolveStatements } from './sequences.ts';

/**
 * A module under construction. It is registered before its body is resolved, because the body may `use` it
 * cyclically.
 */
interface PartialModule extends Module {
  readonly body: Module['body'] & { statements: readonly Statement[] };
  readonly bindings: Binder[];
  readonly scopes: Binder[];
}

export function createPartialModule({ file, location }: Context): PartialModule {
  const span = { file, start: 0, end: file.text.length };
  return { file, location, body: { kind: 'sequence', span, statements: [] }, bindings: [], scopes: [] };
}

/** Resolves the body of `module`. Returns its `bindings` and `scopes` together, in binding order. */
export function resolveModuleBody(context: Context, module: PartialModule): Binder[] {
  const { statements } = parseOnce(context);
  const snapshot = context.scope.open();
  module.body.statements = resolveStatements(context, snapshot, statements);
  const bound = context.scope.getBindingsSince(snapshot).map(({ binder, isSourcedScope }) => {
    (isSourcedScope ? module.scopes : module.bindings).push(binder);
    return binder;
  });
  context.scope.close(snapshot);
  return bound;
}

function parseOnce(context: Context): ParseResult {
  const { resolution, file } = context;
  let parsed = resolution.parsed.get(file);
  if (!parsed) {
    parsed = parseFile(file, resolution.options);
    resolution.parsed.set(file, parsed);
    for (const diagnostic of parsed.diagnostics) reportDiagnostic(context, diagnostic);
  }
  return parsed;
}

export function resolveLoad(
  context: Context,
  form: Load['form'],
  { span, redirects }: Call,
  path: Value,
): Load | Invalid {
  const load = {
    kind: 'load',
    span,
    form,
    path,
    redirects,
    imports: [],
    getVisibleBindings: () => [],
  } as const;
  const specifier = isExpanded(path) ? undefined : getLiteralString(path);
  if (specifier !== undefined && isJavaScriptSpecifier(specifier)) {
    const javaScript = resolveJavaScript(context, form, specifier, path.span);
    return javaScript ? { ...load, javaScript } : { kind: 'invalid', span };
  }
  const inner =
    specifier === undefined ? undefined : createModuleContext(context, form, specifier, path.span);
  if (form === 'use') return { ...load, module: inner && resolveUsedModule(inner) };

  const { resolution, scope } = context;
  // The file may be recompiled at run time, and can then read any of the caller's bindings.
  resolution.unreferencedInherited.clear();
  const getVisibleBindings = scope.captureVisibleBindings();
  if (
    !inner ||
    getLoadChain(context).includes(inner.file) ||
    resolution.linkedSourceCount === MAX_LINKED_SOURCES
  ) {
    return { ...load, getVisibleBindings, scope: { name: 'sourced', span } };
  }
  resolution.linkedSourceCount++;
  const module = createPartialModule(inner);
  const imports = resolveModuleBody(inner, module).map((from) => ({
    from,
    to: { ...from, definition: undefined },
  }));
  return { ...load, getVisibleBindings, module, imports };
}

/** Adds the bindings of the `source` in `load` to the enclosing statement list's scope. */
export function bindSourced({ scope }: Context, load: Load): void {
  if (load.scope) scope.bindSourcedScope(load.scope);
  for (const { from, to } of load.imports) {
    if (load.module!.scopes.includes(from)) scope.bindSourcedScope(to);
    else scope.bind(to);
  }
}

function createModuleContext(
  context: Context,
  form: Load['form'],
  specifier: string,
  span: Span,
): Context | undefined {
  const { readModule, importResolver } = context.resolution.options;
  if (!readModule || getLoadChain(context).length > MAX_LOAD_DEPTH) return undefined;
  const sibling = readModule(context.file, specifier);
  const library =
    !sibling && form === 'use' ? importResolver?.findLibrary(context.file, specifier) : undefined;
  if (typeof library === 'object') {
    reportDiagnostic(context, createImportError(span, library));
    return undefined;
  }
  const path = library ?? specifier;
  const file = library === undefined ? sibling : readModule(context.file, library);
  if (!file && !mayCreateFile(context.file, specifier))
    reportDiagnostic(context, createMissingModuleWarning(span, specifier));
  const directory = posix.isAbsolute(path) ? '/' : posix.dirname(context.location);
  const joined = `${directory}/${path}`;
  // Only the kernel can resolve a `..`, since it may follow a symbolic link.
  const location = joined.split('/').includes('..')
    ? joined.replace(/^(\.\/)+|^\/+(?=\/)/, '')
    : posix.normalize(joined);
  return file && { ...context, file, location, loader: context };
}

/** Whether `file` mentions `path` outside a load, as it does to create the file or to test for it. */
function mayCreateFile({ text }: SourceFile, path: string): boolean {
  const name = posix.basename(path).replace(/[^\w]/g, '\\$&');
  return new RegExp(`^(?![ \\t]*#).*(?<![\\w.-])(?<!\\b(?:use|source)\\s+\\S*)${name}(?![\\w.-])`, 'm').test(
    text,
  );
}

function getLoadChain(context: Context): SourceFile[] {
  const files = [];
  for (let loader: Context | undefined = context; loader; loader = loader.loader) files.push(loader.file);
  return files;
}

function resolveUsedModule(context: Context): Module {
  const { usedModules } = context.resolution;
  const known = usedModules.get(context.file);
  if (known) return known;
  const module = createPartialModule(context);
  usedModules.set(context.file, module);
  resolveModuleBody({ ...context, scope: new Scope() }, module);
  // Reinsert the entry, so that `usedModules` is in dependency order.
  usedModules.delete(context.file);
  usedModules.set(context.file, module);
  return module;
}
