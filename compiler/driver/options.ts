/** The types of the compiler's public API. This file imports nothing that a user would have to install. */
import type { Diagnostic } from '../syntax/diagnostic.ts';
import type { LinkOptions, SourceMap } from '../link/public-types.ts';

export type { LinkOptions, SourceMap };

export interface CheckOptions {
  /** Source text that replaces the file's content. Its modules are still read from disk. */
  readonly source?: string | undefined;
  /** Also track values through polymorphic functions to external commands. */
  readonly hiddenShapes?: boolean | undefined;
}

export interface CheckResult {
  /** The exit status of the command line: 2 after a syntax error, 1 after any other, and otherwise 0. */
  readonly status: number;
  readonly diagnostics: readonly Diagnostic[];
  /** The absolute path of every ral file that was read. */
  readonly dependencies: readonly string[];
}

export interface CompileOptions {
  /** Source text that replaces the file's content. Its modules are still read from disk. */
  readonly source?: string | undefined;
  /** A module that exports the script's definitions (the default), or one that runs the script. */
  readonly format?: 'esm' | 'exe' | undefined;
  /** The specifier that the module imports instead of `ralc/runtime`. */
  readonly runtimeSpecifier?: string | undefined;
  /** The specifier that it imports instead of `ralc/loader`, if it loads ral files at run time. */
  readonly loaderSpecifier?: string | undefined;
  /** Import the TypeScript files that the script uses, instead of compiling them in. The host must load them. */
  readonly importTypeScript?: boolean | undefined;
  /** Add line breaks so that coverage tools omit the functions and branches that are not in the ral source. */
  readonly coverageLayout?: boolean | undefined;
  readonly recursionLimit?: number | undefined;
}

export interface CompileResult extends CheckResult {
  /** Absent after an error. */
  readonly output?: {
    readonly code: string;
    readonly map: SourceMap;
    /** The module's TypeScript declarations. */
    readonly declarations: string;
  };
}

export interface BuildOptions extends LinkOptions {
  /** By default the script's own path, with `.ral` removed or replaced. */
  readonly output?: string | undefined;
  readonly format?: 'exe' | 'esm' | 'cjs' | undefined;
  /** Bundle the required parts of the runtime into a module. An executable always includes them. */
  readonly standalone?: boolean | undefined;
  /** Embed Node in the executable, as a single executable application. */
  readonly sea?: boolean | undefined;
  /** Write a source map beside an executable. A module always has one. */
  readonly sourceMap?: boolean | undefined;
}

export interface BundleOptions extends LinkOptions {
  /** A directory, or a file whose name ends in `.tar.gz`, `.tgz` or `.zip`. */
  readonly output: string;
  /** Data files and directories. */
  readonly include?: readonly string[] | undefined;
}

export interface BuildResult extends CheckResult {
  /** The paths written. There are none after an error. */
  readonly outputs: readonly string[];
  /** Whether the program loads ral files whose paths are unknown at build time. */
  readonly needsCompiler: boolean;
}
