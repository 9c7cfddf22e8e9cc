import type { TextForm } from '../features/validation/descriptor.ts';

/**
 * The effect class of a builtin, which determines its calling convention and that of its callers.
 * A `pure` builtin is called as `f(...args, at)`, and any other as `f(cx, ...args, at)`.
 */
export type BuiltinEffect =
  /** The result depends only on the arguments. */
  | 'pure'
  /** Reads the context or the file system, or exists to throw. */
  | 'reads'
  /** Writes to standard output, which never suspends. */
  | 'writes'
  /** Changes the shell's directory or aliases. */
  | 'changes-shell'
  /** Calls its callbacks before it returns. Suspends only if a callback or a checkpoint does. */
  | 'iterates'
  /** Like `iterates`, but may also force stream tails, and store its arguments in new streams. */
  | 'streams'
  /** May wait for input, a process or a worker. */
  | 'suspends'
  /** Starts workers, and may wait for them. */
  | 'spawns'
  /** Runs another ral file. */
  | 'loads';

/** What a path parameter accepts: the name of one file, or a `glob` pattern. */
export type PathKind = 'path' | 'pattern';

export type BuiltinRole =
  /** Runs the command before a `&`. */
  | 'background'
  /** Writes a line that was computed at compile time. */
  | 'write-line';

/** The documentation of a standard name, which `help`, hover and `docs/library.md` display. */
export interface Description {
  readonly name: string;
  /** Empty for a block, such as a decoder, and for a constant. */
  readonly parameters: readonly string[];
  /** In the notation of `docs/types.md`: a computation type, as in `{a -> b @m} -> [a] -> [b]`, or a constant's type. */
  readonly type: string;
  /** One sentence, in Markdown. */
  readonly summary: string;
  /** Edge cases and failures, in Markdown. */
  readonly details?: string;
  /** The lines of a ral program, with its expected output in `#>` comments. The tests of the docs run it. */
  readonly example?: readonly string[];
}

/** How name resolution treats a builtin. A bare call is one whose head is the builtin's name, without `$`. */
interface ResolutionRules {
  /** The parameters, by name, in which the compiler expands a literal's leading `~` or `xdg:NAME`. */
  readonly pathParameters?: Readonly<Record<string, PathKind>>;
  /** Where an alias or a handler that the program declares with this name may be active, the name is a command. */
  readonly overridable?: true;
  /** The implementation calls an active handler of its name, and converts the result to the declared type. */
  readonly callsNamedHandler?: true;
  /**
   * It runs the program that its arguments name. A bare call is resolved as a command, whose argv is the call's
   * `words`, or the items of its one `list` argument.
   */
  readonly commandForm?: 'words' | 'list';
  /** The argument of a bare call that has none. */
  readonly defaultArgument?: bigint;
  /** A bare call with one argument is a module load of this form, which is linked if its path is a literal. */
  readonly loadForm?: 'use' | 'source';
  /** Installs or removes the alias named by the first argument. The second argument is the handler to install. */
  readonly handlerOperation?: 'install' | 'remove';
  /** A bare call on the literal name of a local binding is evaluated at compile time, where that name exists. */
  readonly describesBindings?: true;
  /** A bare call whose second argument is `in` is another shell's loop syntax, and a syntax error. */
  readonly rejectsForIn?: true;
  /** The compiler generates calls of it for this purpose. Exactly one builtin has each role. */
  readonly role?: BuiltinRole;
  /** It expands `$1` and `${name}` in an argument, so there they are not another shell's syntax. */
  readonly expandsGroupReferences?: true;
}

/** The typing rules that `type` cannot express. */
interface TypingRules {
  /** A bare call must pass exactly one argument for each parameter. */
  readonly strict?: true;
  /** A value, not a command: each read calls the implementation with no arguments. */
  readonly constant?: true;
  /** Replaces `type` in a call whose first argument is known to be a List. */
  readonly listOverloadType?: string;
  /** The first argument is a failure record: its `status` must not be 0, and its `message` is String or Bytes. */
  readonly takesFailureRecord?: true;
  /** Compares its two arguments, or one with the elements of the other if that parameter is a list. */
  readonly comparesArguments?: true;
  /** The third argument is a default for a key of the first. If the first is `$ENV`, a bare word there is its text. */
  readonly takesMapDefault?: true;
  /** The parameter whose type variable stands for an Int or a Float. */
  readonly numericParameter?: string;
  /** Runs its block again after a failure, which a result of `false` is not. */
  readonly retriesOnFailure?: true;
  /** With arguments that are not statically typed, the result may have another kind than `type` declares. */
  readonly hasUncheckedResultKind?: true;
  /** A call is a compile error unless it is the result of an annotated `let`. */
  readonly requiresAnnotation?: true;
  /** It decodes text, which it converts to the annotated type. `findAnnotationProblem` restricts that type. */
  readonly textForm?: TextForm;
  /** A later edition of ral takes a title before the arguments. This is the hint for a call that passes one. */
  readonly laterTitleHint?: string;
}

/** How a call is compiled, and what the program must include to run it. */
interface LoweringRules {
  /** The name of the runtime export that implements the builtin. */
  readonly implementation: string;
  readonly effect: BuiltinEffect;
  /** Upstream defines it in ral, so it prints as a lambda and has no audit record of its own. */
  readonly prelude?: true;
  /** The builtin that an audit records instead, and the indexes of the recorded arguments, in order. */
  readonly auditAs?: { readonly name: string; readonly argumentIndexes: readonly number[] };
  /** How a successful call sets `$STATUS`: to 0, or to 1 if it returns `false` and else 0. If absent, it does not. */
  readonly status?: 'zero' | 'bool';
  /** The export that replaces `implementation` in a program that reads `$STATUS`. It takes `cx`, and sets the status. */
  readonly withStatus?: string;
  /**
   * The export that replaces `implementation` where the call's output goes directly to a `>` or a later
   * pipeline stage. It takes the `OutputTarget` after the other arguments.
   */
  readonly withOutputTarget?: string;
  /**
   * The export that replaces `implementation` where the call is the result of an annotated `let`. It takes the
   * `TypeDescriptor` after the other arguments, and returns a validated value.
   */
  readonly withAnnotation?: string;
  /** The implementation makes its own audit record, from which it omits credentials. */
  readonly recordsOwnAudit?: true;
  /** The export that runs the bare call of a `commandForm`. It takes the argv and the redirects. */
  readonly withRedirects?: string;
  /** The features that a call adds to the program's feature set. */
  readonly requiredFeatures?: readonly ('audit' | 'status' | 'exit')[];
  /** The NAME of the `load-NAME.ts` that its implementation calls. A built program includes only such packages. */
  readonly requiredPackage?: string;
  /** The parameter that is a regex. A constant argument is translated at compile time where possible. */
  readonly regexParameter?: string;
  /** The external commands that it runs, which the manifest lists. */
  readonly commands?: readonly string[];
  readonly traits?: BuiltinTraits;
}

/** The facts that lowering copies to each call of the builtin, for the analyses and the emitter. */
interface BuiltinTraits {
  /** What bounds the magnitude of each Int in the result: the Ints in the arguments, or the maximum collection length. */
  readonly integerBound?: 'arguments' | 'length';
  /** Why a library call cannot repeat it as part of the shell setup. */
  readonly unrepeatableReason?: string;
  /** It takes `cx`, but reads neither the working directory nor the aliases. */
  readonly isShellIndependent?: true;
  /** It counts the characters of a String argument, so the program keeps the count of a string that it extends. */
  readonly countsCharacters?: true;
  /** The export that replaces `implementation` where the callbacks have no effect but to loop. It starts no worker. */
  readonly withPureCallbacks?: string;
  /** For an Int argument, the result is the same number as a Float. */
  readonly promotesInt?: true;
}

/** The declaration of a builtin. The compiler reads these fields, and never tests `name`. */
export interface Builtin extends Description, ResolutionRules, TypingRules, LoweringRules {}

/** A section of `docs/library.md`. */
export interface Topic {
  readonly title: string;
  readonly builtins: readonly Builtin[];
}
