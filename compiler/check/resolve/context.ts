import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import type { Diagnostic, SourceFile, Span } from '../../syntax/diagnostic.ts';
import { EMPTY_ARRAY } from '../../syntax/lists.ts';
import type { ParseOptions, ParseResult } from '../../syntax/parse.ts';
import type { Binder, BuiltinName, Module } from '../core.ts';
import type { ImportResolver } from './imports.ts';
import type { PathFlow } from './path-flow.ts';
import type { Scope } from './scope.ts';

/** Whether the bare call whose head is at `head` calls `builtin`, although a handler has its name. */
export type BuiltinCallTest = (builtin: Builtin, head: Span) => boolean;

export interface ResolveOptions extends ParseOptions {
  /** Without it, every such call is a command. */
  readonly isBuiltinCall?: BuiltinCallTest | undefined;
  /** Must return the same object for the same file, and undefined for an unreadable file. */
  readonly readModule?: ((from: SourceFile, path: string) => SourceFile | undefined) | undefined;
  readonly importResolver?: ImportResolver | undefined;
  /** The entry is not a file, so it has no `$SCRIPT`. */
  readonly anonymous?: boolean | undefined;
  /** For a file sourced at run time: the names that its caller has bound. */
  readonly inherited?: readonly string[] | undefined;
  /** For a file loaded at run time: the names for which its caller has an alias or a handler. */
  readonly handledNames?: readonly string[] | undefined;
}

/** The name-resolution state shared by all files of one program. */
export interface Resolution {
  readonly options: ResolveOptions;
  readonly diagnostics: Diagnostic[];
  readonly parsed: Map<SourceFile, ParseResult>;
  readonly usedModules: Map<SourceFile, Module>;
  /** The inherited bindings that have not been referenced yet. */
  readonly unreferencedInherited: Set<Binder>;
  /** The names that have an alias or a handler so far. */
  readonly handledNames: Set<string>;
  /**
   * Lints for commands that look like another language's syntax. Each is reported unless `name` has a
   * handler.
   */
  readonly pendingLints: { readonly name: string; readonly diagnostic: Diagnostic }[];
  /** The `overridable` builtins for which the program declares an alias or a handler. */
  readonly overridden: ReadonlySet<string>;
  /** The heads of the bare calls of `overridden` builtins. */
  readonly overriddenHeads: BuiltinName[];
  /** The literal keys of map entries whose value is a block. Any of them may reach a `within` as a handler. */
  readonly blockKeys: Set<string>;
  readonly pathFlow: PathFlow;
  hasUnknownHandlers: boolean;
  linkedSourceCount: number;
}

/** The file being resolved. */
export interface Context {
  readonly resolution: Resolution;
  readonly scope: Scope;
  readonly file: SourceFile;
  readonly location: string;
  /** The context of the file whose `use` or `source` loaded this one. */
  readonly loader: Context | undefined;
}

export function resolveEach<Source, Resolved>(
  nodes: readonly Source[],
  context: Context,
  resolve: (context: Context, node: Source) => Resolved,
): readonly Resolved[] {
  if (nodes.length === 0) return EMPTY_ARRAY;
  const resolved = new Array<Resolved>(nodes.length);
  for (let index = 0; index < nodes.length; index++) resolved[index] = resolve(context, nodes[index]!);
  return resolved;
}

export function reportDiagnostic(context: Context, diagnostic: Diagnostic): void {
  context.resolution.diagnostics.push(diagnostic);
}
