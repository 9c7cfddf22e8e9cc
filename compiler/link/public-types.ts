/** The linker's types that are part of the public API. This file imports nothing that a user would have to install. */

export interface SourceMap {
  version: number;
  sources: string[];
  sourcesContent?: (string | null)[];
  names: string[];
  mappings: string;
}

/** The options shared by `build` and `bundle`. */
export interface LinkOptions {
  readonly minify?: boolean | undefined;
  /**
   * By default, a program that starts commands or writes with `>` includes the addon of the libc back end
   * if that is installed. `true` makes a missing addon an error, and `false` omits it.
   */
  readonly native?: boolean | undefined;
  /**
   * Selects the addon and the shebang line, and makes a missing addon an error. Defaults to the host platform.
   */
  readonly target?: 'linux-x64' | 'linux-arm64' | 'linux-x64-musl' | 'linux-arm64-musl' | undefined;
  readonly recursionLimit?: number | undefined;
  /** The paths of the profiles that confine every run. */
  readonly capabilities?: readonly string[] | undefined;
}
