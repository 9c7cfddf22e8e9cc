/** Optional runtime features. A compiled program includes only the features that can affect its behavior. */

export type Feature =
  /** Reads `$STATUS`. */
  | 'status'
  /** Records calls of builtins for an audit. */
  | 'audit'
  /** Installs command handlers. */
  | 'handlers'
  /** Installs a handler for `echo`. */
  | 'echo-handler'
  /** Recompiles a linked module whose file it may have rewritten. */
  | 'rereading'
  /** Compiles files at run time. */
  | 'loader'
  /** Uses a regex that is computed, or that JavaScript's engine might not match in linear time. */
  | 'linear-regex'
  /** Reads `$SCRIPT`. */
  | 'script-path'
  /** Contains a `grant`. */
  | 'grants'
  /** Replaces a file atomically with `>`. */
  | 'atomic-write'
  /** Calls `exit`. */
  | 'exit'
  /** Loops or suspends, and so may need to handle a signal. Set by the analysis. */
  | 'signal-handling'
  /** Has a command, redirect or `guard` in a loop. Set by the analysis. */
  | 'deferred-handler-removal';

/** The features that change how the rest of the program is lowered, and so must be known in advance. */
export const LOWERING_FEATURES: readonly Feature[] = [
  'status',
  'audit',
  'handlers',
  'echo-handler',
  'rereading',
];

/** The features that a program needs to interoperate with separately compiled code. */
export const OPEN_FEATURES: readonly Feature[] = ['status', 'audit', 'handlers', 'echo-handler', 'loader'];
