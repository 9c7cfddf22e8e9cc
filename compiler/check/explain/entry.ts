/**
 * The documentation of one diagnostic code, for `ralc explain` and docs/diagnostics.md. Tests run both
 * examples.
 */
export interface Entry {
  readonly code: string;
  readonly title: string;
  /** In Markdown. */
  readonly explanation: string;
  /** The lines of a program that produces this diagnostic and no other. */
  readonly invalidExample: readonly string[];
  /** The lines of the same program with the error fixed. */
  readonly fixedExample: readonly string[];
  /** The command that reports the diagnostic, if plain `ralc check` does not. */
  readonly command?: 'ralc check --hidden-shapes' | 'ralc build --format esm' | 'ralc run';
}

export interface Chapter {
  readonly title: string;
  readonly entries: readonly Entry[];
}
