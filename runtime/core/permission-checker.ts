import type { Site } from '../base/site.ts';
import type { Termination } from '../os/backend.ts';
import type { Context } from './context.ts';
import type { Variables } from './environment.ts';

/** A request to start a process in the working directory. */
export interface SpawnRequest {
  /** The absolute path of the program. */
  readonly file: string;
  /** The program's name, followed by its arguments. */
  readonly argv: readonly string[];
  readonly environment: Variables;
  /** Set when `file` is a sandbox, which reports its program's death by signal N as status 128 + N. */
  readonly sandbox?: {
    /** Calls `run` with the streams that the process must use, and fails if the sandbox could not be set up. */
    withStreams(cx: Context, run: (cx: Context) => Promise<Termination>): Promise<Termination>;
    /** To be called once, when the process has ended or could not be started. */
    release(): void;
  };
}

/**
 * Enforces the active grants. The rest of the runtime depends only on this interface, so a program without
 * `grant` does not bundle the implementation. Paths are absolute; a denial throws a `Failure`.
 */
export interface PermissionChecker {
  checkRead(cx: Context, path: string, at: Site): void;
  checkWrite(cx: Context, path: string, at: Site): void;
  /** For directory listings, which omit the paths that are denied. */
  mayRead(path: string): boolean;
  checkChangeDirectory(at: Site): void;
  /** Called before the imported JavaScript module `specifier` is evaluated, or its function is called. */
  checkJavaScript(cx: Context, specifier: string, at: Site): void;
  /** Called before the script itself connects to `address`, which is `host:port`. */
  checkNetwork(cx: Context, address: string, at: Site): void;
  /** Called after `name` is resolved, before any file is opened. `file` is undefined if it was not found. */
  authorizeCommand(cx: Context, name: string, file: string | undefined, at: Site): void;
  /**
   * Called after `guardArgv` and before any output is opened, with `name` as written in the source. The
   * result is spawned instead of `request`.
   */
  authorizeSpawn(cx: Context, name: string, request: SpawnRequest, at: Site): SpawnRequest;
}
