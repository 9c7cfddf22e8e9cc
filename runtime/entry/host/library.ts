import { Callable, type Body } from '../../core/calls/callable.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { toProcessStatus } from '../../process/exit.ts';
import { runProgram } from '../run-program.ts';
import { Exit } from '../../base/failure.ts';
import type { Context } from '../../core/context.ts';
import { lookupKey } from '../../values/map.ts';
import type { Fields, RalMap, Value } from '../../values/value.ts';
import type { ScriptResult } from './api.ts';
import { rejectExtraArguments } from './argument-count.ts';
import { restrictToMainThread } from './backend.ts';
import { Bridge } from './bridge.ts';
import { runCall, type CallVariant, type LibraryRunSettings } from './call.ts';
import { prepareChildCleanup } from './child-cleanup.ts';
import { getSignature, type HostFunction } from './marshaller.ts';
import type { BindingDescription, LibraryDescription } from './description.ts';
import { toHostError } from './errors.ts';
import { createCommandObserver } from './failed-commands.ts';
import { rejectUnreachableHandlers } from './handler-names.ts';
import { createMismatchError } from './inspect.ts';
import { LineIterator } from './lines.ts';
import { mergeOptions, NO_OPTIONS, type ResolvedOptions } from './options.ts';
import { collectResult } from './result.ts';
import { createRepeatingSetup, recordShellChanges, type ShellSetup } from './shell-setup.ts';

type ScriptOutcome = { readonly status: number; readonly value: Value; readonly bindings: RalMap };

interface Definitions {
  readonly exports: Fields;
  readonly script: (cx: Context) => MaybePromise<ScriptOutcome>;
  /** The top-level statements that change the directory or the aliases. */
  readonly setUpShell?: Body;
  /** The names of the exports that must run after `setUpShell`. */
  readonly shellDependents?: readonly string[];
}

/** A compiled ral file. The epilogue of its module creates the exports from an instance. */
export class RalLibrary {
  private readonly definitions: Definitions;
  private readonly settings: LibraryRunSettings;

  /** `entry` evaluates only the definitions that run no command, and never suspends. */
  constructor(
    entry: (cx: Context) => Definitions,
    private readonly description: LibraryDescription,
    settings: LibraryRunSettings = {},
  ) {
    const libc = settings.libc && restrictToMainThread(settings.libc);
    this.settings = {
      ...settings,
      libc,
      prepareChild: prepareChildCleanup,
      observeCommand: createCommandObserver(NO_OPTIONS),
    };
    let definitions: Definitions | undefined;
    try {
      void runProgram((cx) => ((definitions = entry(cx)), null), settings);
    } catch (thrown) {
      throw toHostError(thrown);
    }
    this.definitions = definitions!;
  }

  /** Creates the named export for `description.bindings[index]`. */
  createNamedExport(index: number): unknown {
    const binding = this.description.bindings[index]!;
    const options = { ...NO_OPTIONS, setUpShell: this.getExportSetup(binding) };
    return this.convertBinding(binding, this.definitions.exports[binding.name] as Value, options);
  }

  /** Creates the default export, which runs the whole script. */
  createDefaultExport(): unknown {
    return this.createConfigurable('script', NO_OPTIONS, (options, variant) => async (...callArguments) => {
      rejectExtraArguments('the script', 1, callArguments);
      const [rawArguments = []] = callArguments;
      if (!Array.isArray(rawArguments))
        throw createMismatchError('the script: args', 'an array', rawArguments);
      const bridge = this.createBridge(options);
      const args = Array.from(
        rawArguments,
        (argument, index) => bridge.fromHost(argument, 'String', `the script: args[${index}]`) as string,
      );
      let finalSetup: ShellSetup | undefined;
      const runScript: Body = (cx) =>
        this.runScript(cx, options, variant !== undefined, (setup) => (finalSetup = setup));
      const settings = { ...this.settings, args };
      const outcome = (await runCall(runScript, settings, options, false, variant)) as ScriptOutcome;
      // `.lines` and `.result` have only the value, and so report the status as that of a failure.
      if (variant && toProcessStatus(outcome.status) !== 0) throw toHostError(new Exit(outcome.status));
      if (variant?.discardsValue) return null;
      const result = this.createScriptResult(outcome, { ...options, setUpShell: finalSetup });
      return variant ? result.value : result;
    });
  }

  private getExportSetup({ name }: BindingDescription): ShellSetup | undefined {
    const { setUpShell, shellDependents } = this.definitions;
    return setUpShell && shellDependents?.includes(name) ? createRepeatingSetup(setUpShell) : undefined;
  }

  /** Returns `createFunction(options)` with the methods `with`, `lines` and `result`. */
  private createConfigurable(
    name: string,
    options: ResolvedOptions,
    createFunction: (options: ResolvedOptions, variant?: CallVariant) => HostFunction,
  ): HostFunction {
    const withOptions = (added: unknown): HostFunction => {
      const merged = mergeOptions(options, added, this.createBridge(options));
      rejectUnreachableHandlers(Object.keys(merged.handlers ?? {}), this.description);
      return this.createConfigurable(name, merged, createFunction);
    };
    const bindArguments = (args: unknown[]) => async (variant: CallVariant) =>
      createFunction(options, variant)(...args);
    return Object.defineProperties(createFunction(options), {
      name: { value: name },
      with: { value: withOptions },
      lines: { value: (...args: unknown[]) => new LineIterator(bindArguments(args), options.signal) },
      result: { value: (...args: unknown[]) => collectResult(bindArguments(args), options.signal) },
    });
  }

  /**
   * If `rethrowsExit`, an `exit` with a nonzero status is not an outcome. Unless the script exits early,
   * `onComplete` receives a setup that restores its final directory and aliases.
   */
  private runScript(
    cx: Context,
    { cwd }: ResolvedOptions,
    rethrowsExit: boolean,
    onComplete: (setup: ShellSetup) => void,
  ): MaybePromise<ScriptOutcome> {
    const getFinalSetup = recordShellChanges(cx, cwd);
    return whenSettled<ScriptOutcome, ScriptOutcome>(
      () => this.definitions.script(cx),
      (outcome) => {
        onComplete(getFinalSetup());
        return outcome;
      },
      (thrown) => {
        if (!(thrown instanceof Exit) || (rethrowsExit && toProcessStatus(thrown.status) !== 0)) throw thrown;
        return { status: thrown.status, value: null, bindings: this.definitions.exports };
      },
    );
  }

  private createScriptResult(
    { status, value, bindings }: ScriptOutcome,
    options: ResolvedOptions,
  ): ScriptResult<unknown, object> {
    const converted = {};
    for (const binding of this.description.bindings) {
      const boundValue = lookupKey(bindings, binding.name);
      if (boundValue === undefined) continue;
      const setUpShell = options.setUpShell ?? this.getExportSetup(binding);
      defineLazily(converted, binding.key, () =>
        this.convertBinding(binding, boundValue, { ...options, setUpShell }),
      );
    }
    Object.defineProperty(converted, Symbol.for('nodejs.util.inspect.custom'), {
      value: () => ({ ...converted }),
    });
    return {
      status: toProcessStatus(status),
      value: this.createBridge(options).toHost(value, this.description.value, 'the script: value'),
      bindings: converted,
    };
  }

  private convertBinding(binding: BindingDescription, value: Value, options: ResolvedOptions): unknown {
    const { key, type, parameters } = binding;
    if (!(value instanceof Callable)) {
      // A constant export is converted at import time, with no `bigint` option to set and no promise to reject.
      const isImported = Object.hasOwn(this.definitions.exports, binding.name);
      return this.createBridge(options, isImported ? 'exact' : 'number').toHost(value, type, key);
    }
    const signature = getSignature(
      value,
      typeof type === 'number' ? this.description.types[type] : undefined,
    );
    return this.createConfigurable(key, options, (options, variant) =>
      this.createBridge(options).functionToHost(
        value,
        variant?.discardsValue ? { ...signature, result: 'Unit' } : signature,
        key,
        parameters,
        (body, capturesOutput) => {
          const call = runCall(body, this.settings, options, capturesOutput, variant);
          return variant?.discardsValue ? call.then(() => null) : call;
        },
      ),
    );
  }

  private createBridge(options: ResolvedOptions, integerMode: Bridge['integerMode'] = 'number'): Bridge {
    return new Bridge(
      this.description.types,
      options.bigint ? 'bigint' : integerMode,
      (body, capturesOutput) => runCall(body, this.settings, options, capturesOutput),
    );
  }
}

/** Defines `key` as a memoized getter: a script's bindings can be large, and most callers read none of them. */
function defineLazily(object: object, key: string, compute: () => unknown): void {
  let value: unknown;
  Object.defineProperty(object, key, { enumerable: true, get: () => (value ??= compute()) });
}
