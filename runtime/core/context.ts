import type { Run } from './run.ts';
import type { Sink, Source } from './streams.ts';
import type { Task } from './task.ts';
import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { DirectoryHandle } from '../os/directory-handle.ts';
import type { AuditRecorder } from './audit-recorder.ts';
import type { Environment } from './environment.ts';
import type { PermissionChecker } from './permission-checker.ts';
import type { HandlerFrame } from './handler-frame.ts';

/** A working directory. */
export interface Directory {
  /** The logical path at the time of entry. It is empty for an initial directory that was removed. */
  readonly path: string;
  /** Its own handle, then those of the enclosing scopes' directories. The initial directory has none. */
  readonly handles: readonly DirectoryHandle[];
  /** The shell whose `cd` entered it. */
  readonly shell?: Shell | undefined;
}

/** The state that `cd` and `alias` mutate. Functions share the caller's shell; blocks get a copy. */
export interface Shell {
  directory: Directory;
  previousDirectory: string | undefined;
  /** The innermost frame, of aliases and `within` handlers alike. */
  handlers: HandlerFrame | undefined;
}

export function isSameShell(a: Shell, b: Shell): boolean {
  return (
    a.directory === b.directory && a.previousDirectory === b.previousDirectory && a.handlers === b.handlers
  );
}

/** The fields from which a `Context` is constructed. */
export type Scope = Pick<
  Context,
  'run' | 'task' | 'shell' | 'stdin' | 'stdout' | 'uncapturedStdout' | 'stderr'
> &
  Partial<
    Pick<
      Context,
      'environment' | 'permissions' | 'auditRecorder' | 'loadingModules' | 'depth' | 'killTimeout'
    >
  >;

/** The dynamic scope of ral code. Emitted code passes it to every call as `cx`. */
export class Context {
  readonly run: Run;
  /** The thread of control: the main program, a worker, a pipeline stage or a cleanup. */
  readonly task: Task;
  readonly shell: Shell;
  readonly stdin: Source;
  readonly stdout: Sink;
  /** The sink for output that is not captured. It differs from `stdout` only inside a capture. */
  readonly uncapturedStdout: Sink;
  readonly stderr: Sink;
  /** The innermost layer of variables over the process's own environment. */
  readonly environment: Environment | undefined;
  readonly permissions: PermissionChecker | undefined;
  readonly auditRecorder: AuditRecorder | undefined;
  /** The modules being loaded, outermost first. */
  readonly loadingModules: readonly string[] | undefined;
  /** The number of non-tail recursive calls in progress. */
  readonly depth: number;
  /** Set by `within [kill-timeout: …]`: the milliseconds from a cancelled child's signal to SIGKILL. */
  readonly killTimeout: number | undefined;
  /** Caches the result of `getNestedContext`. */
  nestedContext: Context | undefined;
  private cachedUncapturedContext: Context | undefined;

  constructor(scope: Scope, shell = scope.shell) {
    this.run = scope.run;
    this.task = scope.task;
    this.shell = shell;
    this.stdin = scope.stdin;
    this.stdout = scope.stdout;
    this.uncapturedStdout = scope.uncapturedStdout;
    this.stderr = scope.stderr;
    this.environment = scope.environment;
    this.permissions = scope.permissions;
    this.auditRecorder = scope.auditRecorder;
    this.loadingModules = scope.loadingModules;
    this.depth = scope.depth ?? 0;
    this.killTimeout = scope.killTimeout;
    this.nestedContext = undefined;
    this.cachedUncapturedContext = undefined;
  }

  /** The context of every statement of a body except the last, whose output alone can be captured. */
  get uncapturedContext(): Context {
    return this.stdout === this.uncapturedStdout
      ? this
      : (this.cachedUncapturedContext ??= this.with({ stdout: this.uncapturedStdout }));
  }

  with(changes: Partial<Scope>): Context {
    return Object.assign(new Context(this), changes);
  }
}

/** Creates the context of a block's body. It has a copy of the shell, so a `cd` or an alias does not escape. */
export function createBlockContext(cx: Context): Context {
  // V8 inlines the allocation of a literal, but calls a builtin for a spread.
  const { directory, previousDirectory, handlers } = cx.shell;
  return new Context(cx, { directory, previousDirectory, handlers });
}

/**
 * Returns the context of a recursive call. Storing the depth in a chain of contexts makes the limit check one
 * load per call, with no counter to restore after a failure or to share between workers.
 */
export function getNestedContext(cx: Context, at: Site): Context {
  return cx.nestedContext ?? createNestedContext(cx, at);
}

function createNestedContext(cx: Context, at: Site): Context {
  const limit = cx.run.recursionLimit;
  if (cx.depth >= limit) {
    throw new Failure(`recursion limit exceeded: more than ${limit} nested calls`, at, {
      hint: 'make the recursive call the last thing that the function does, or raise --recursion-limit',
    });
  }
  return (cx.nestedContext = cx.with({ depth: cx.depth + 1 }));
}
