export interface SpawnOptions {
  /** A path that contains a slash. A relative path is resolved against `directory`. */
  readonly file: string;
  /** Includes `argv[0]`, the program's name. */
  readonly argv: readonly string[];
  /** A path for system calls, or undefined for the process's own directory, which may not be searchable. */
  readonly directory: string | undefined;
  /**
   * Immutable, so that a back end can cache its encoding. It may contain escaped bytes (see raw-strings.ts).
   */
  readonly environment: Readonly<Record<string, string>>;
  /** The descriptors to duplicate onto the child's 0, 1 and 2. */
  readonly stdio: readonly [number, number, number];
  /** The descriptors above 2 that the child inherits with the same numbers, in ascending order. */
  readonly inheritedDescriptors: readonly number[];
  /** Whether the child is the leader of a new session, and so receives no signal from the terminal. */
  readonly startsSession?: boolean;
}
