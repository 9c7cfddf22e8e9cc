// Generated from runtime/entry/host/api.ts and ral-error.ts by `npm run generate`.

export const API_DECLARATIONS = `
/** A position in the ral call stack. \`line\` and \`column\` are 1-based. */
export interface RalStackFrame {
    /** The innermost named function that contains the position. */
    readonly functionName: string | undefined;
    readonly file: string;
    readonly line: number;
    readonly column: number;
    /** The number of frames that are omitted between this one and the next. */
    readonly omittedCount: number;
}
export interface RalErrorDetails {
    readonly status: number;
    readonly command?: string | undefined;
    readonly file?: string | undefined;
    readonly line?: number | undefined;
    readonly column?: number | undefined;
    readonly hint?: string | undefined;
    readonly frames?: readonly RalStackFrame[] | undefined;
    readonly argv?: readonly string[] | undefined;
    readonly stdout?: string | undefined;
    readonly stderr?: string | undefined;
    readonly cause?: unknown;
}
/** A failure that ral code did not catch. */
export declare class RalError extends Error {
    readonly name = "RalError";
    /** The status with which a script would exit on this failure. */
    readonly status: number;
    /** The command or builtin that failed. */
    readonly command: string | undefined;
    /** The source location. \`line\` and \`column\` are 1-based. */
    readonly file: string | undefined;
    readonly line: number | undefined;
    readonly column: number | undefined;
    /** A suggested fix. */
    readonly hint: string | undefined;
    /** The end of the failed command's standard error, with known secrets masked. */
    readonly stderr: string;
    /**
     * The end of the failed command's standard output, or else of a failed capture's. Like \`argv\` it may contain a
     * secret that is not known, so it is non-enumerable and is not logged.
     */
    readonly stdout: string;
    /** The name and arguments of the external command that failed, with known secrets masked. */
    readonly argv: readonly string[] | undefined;
    /** The ral call stack, innermost first. It is non-enumerable, since \`stack\` shows it. */
    readonly frames: readonly RalStackFrame[];
    constructor(message: string, details: RalErrorDetails);
    static [Symbol.hasInstance](value: unknown): value is RalError;
}
/**
 * A function exported by a ral file. \`WithBigint\` is its signature when the \`bigint\` option is set, and
 * \`CommandName\` is the union of the names that \`handlers\` accepts.
 */
export type RalFunction<Signature, WithBigint = Signature, CommandName extends string = string> = Signature & (Signature extends {
    readonly result: unknown;
} ? unknown : InferredCallMethods<Signature>) & {
    /** Returns a copy of this function that runs with \`options\`. */
    with(options: CallOptions<CommandName> & {
        readonly bigint: true;
    }): RalFunction<WithBigint, WithBigint, CommandName>;
    with(options: CallOptions<CommandName>): RalFunction<Signature, WithBigint, CommandName>;
};
export type InferredCallMethods<Signature> = Signature extends (...args: infer Args) => Promise<infer Value> ? CallMethods<Args, Value> : unknown;
export interface CallMethods<Args extends unknown[], Value> {
    /** Iterates over the lines of the call's standard output. Leaving the loop cancels the call. */
    lines(...args: Args): AsyncIterableIterator<string>;
    /** Collects the call's output and status. It does not reject if the call fails. */
    result(...args: Args): Promise<CallResult<Value>>;
}
/** The outcome of \`.result\`. \`stdout\` and \`stderr\` are complete, less one final line ending. */
export type CallResult<Value> = {
    stdout: string;
    stderr: string;
} & ({
    status: 0;
    value: Value;
    error?: undefined;
} | {
    status: number;
    value?: undefined;
    error: RalError;
});
/** Per-call overrides of the process's settings. They do not affect other calls. */
export interface CallOptions<CommandName extends string = string> {
    /** The working directory. */
    readonly cwd?: string | undefined;
    /** Environment variables that override the process's. The value \`undefined\` unsets a variable. */
    readonly env?: {
        readonly [name: string]: string | undefined;
    } | undefined;
    /** Standard input: the complete data, or a stream. */
    readonly stdin?: string | Uint8Array | AsyncIterable<string | Uint8Array> | undefined;
    /**
     * Receives standard output as it is written, including output that becomes the call's result. With
     * \`'inherit'\`, commands write directly to the process's descriptor, and a \`RalError\` has no tail of it.
     */
    readonly stdout?: OutputTarget | 'inherit' | undefined;
    readonly stderr?: OutputTarget | 'inherit' | undefined;
    /** The time limit of each call, in milliseconds. It cancels the call as \`signal\` does, with status 124. */
    readonly timeout?: number | undefined;
    /** Aborting terminates the call's commands and workers, runs its \`guard\` cleanups, and rejects the call. */
    readonly signal?: AbortSignal | undefined;
    /** Restricts the call's commands, file access and network access, as ral's \`grant\` does. */
    readonly grant?: Grant | undefined;
    /** Handlers that replace external commands, keyed by command name. */
    readonly handlers?: CommandHandlers<CommandName> | undefined;
    /** The handler for every command that has no entry in \`handlers\`. */
    readonly handler?: CommandHandler | undefined;
    /** Returns every Int in a result as a \`bigint\`. */
    readonly bigint?: boolean | undefined;
}
/** If there is no \`CommandName\`, a symbol key remains, because TypeScript accepts any key for an empty type. */
export type CommandHandlers<CommandName extends string = string> = [CommandName] extends [never] ? {
    readonly [Symbol.toStringTag]?: never;
} : {
    readonly [Name in CommandName]?: CommandHandler;
};
/** A callback, possibly async, that receives each chunk of text; or a writable stream, which is left open. */
export type OutputTarget = ((text: string) => unknown) | OutputStream;
/** The subset of Node's \`Writable\` that a call uses. */
export interface OutputStream {
    readonly writable: boolean;
    write(chunk: Uint8Array, written: (error?: Error | null) => void): boolean;
}
export interface Grant {
    /** For each command or directory: \`'allow'\`, \`'deny'\`, or the allowed values of the first argument. */
    readonly exec?: {
        readonly [command: string]: 'allow' | 'deny' | readonly string[];
    };
    readonly fs?: {
        readonly read?: readonly string[];
        readonly write?: readonly string[];
        readonly deny?: readonly string[];
    };
    readonly net?: boolean;
    readonly shell?: {
        readonly chdir?: boolean;
    };
    readonly audit?: boolean;
}
/** Replaces an external command. If it throws, the command fails with status 1. */
export type CommandHandler = (args: string[], command: Command) => CommandReply | BuiltinReply | Promise<CommandReply | BuiltinReply>;
/** The result of a handler that replaces \`is-port-open\` or \`ask-confirmation\`, or one that replaces \`http-request\`. */
export type BuiltinReply = boolean | {
    status?: number;
    headers?: {
        readonly [name: string]: string;
    };
    body?: string;
};
/** The command invocation that a handler replaces. */
export interface Command {
    readonly name: string;
    readonly cwd: string;
    readonly env: {
        readonly [name: string]: string;
    };
    /** Reads the command's remaining standard input. */
    text(): Promise<string>;
    bytes(): Promise<Uint8Array>;
}
/** A command's standard output, or its output streams and exit status. A nonzero \`status\` is a failure. */
export type CommandReply = Written | {
    stdout?: Written;
    stderr?: Written;
    status?: number;
};
/** The return type of a callback where ral expects output instead of a value. */
export type Written = string | Uint8Array | void;
/** The result of running a whole script. */
export interface ScriptResult<Value, Bindings> {
    /** The script's exit status. */
    status: number;
    /** The value of its last statement. */
    value: Value;
    /** Its public top-level bindings. */
    bindings: Bindings;
}
/** An opaque worker handle, which can only be passed back to ral. The worker is cancelled when its call ends. */
export interface RalHandle {
    readonly kind: 'Handle';
}
`;
