/** Implements the `use` of a JavaScript module. */
import { createBuiltinFailure, Failure } from '../base/failure.ts';
import { andThen, type MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { Run } from '../core/run.ts';
import { makeNodeStreamsBlocking } from '../os/pipe-socket.ts';
import { createMap } from '../values/map.ts';
import type { Value } from '../values/value.ts';
import { Bridge } from './host/bridge.ts';
import { callHost } from './host/callbacks.ts';
import type { CompoundType, TypeReference } from './host/description.ts';
import { convertHostException, HostFailure } from './host/errors.ts';

type Exports = Readonly<Record<string, unknown>>;

/** What the annotation of a `use` says about a module. */
export interface ImportDescription {
  /** As written in the `use`. */
  readonly specifier: string;
  readonly types: readonly CompoundType[];
  readonly exports: readonly (readonly [name: string, type: TypeReference, isOptional: boolean])[];
  /** False if the value of the `use` is its one export itself. */
  readonly isRecord: boolean;
}

/** Evaluates a module, once in a process, and returns its annotated exports. */
export function loadJavaScript(
  cx: Context,
  description: ImportDescription & { readonly load: () => Promise<Exports> },
  at: Site,
): MaybePromise<Value> {
  const { specifier, load } = description;
  cx.permissions?.checkJavaScript(cx, specifier, at);
  if (cx.run.options.ownsProcess) makeNodeStreamsBlocking();
  cx.run.handleUncaught ??= (thrown) => cancelForUncaught(cx.run, thrown, at);
  return andThen(
    callHost(cx, `use: ${specifier}`, load, (namespace) => ({ namespace: namespace as Exports }), at),
    ({ namespace }) => bindJavaScript({ ...description, namespace }, at),
  );
}

/** Ends `run` through its cleanups, for an exception from a timer or an unobserved promise. A second one is fatal. */
function cancelForUncaught(run: Run, thrown: unknown, at: Site): boolean {
  if (run.uncaughtOutcome) return false;
  const outcome = convertHostException(thrown, 'uncaught JavaScript error', at);
  // The exception may come from any module, so `at` is not its location.
  run.uncaughtOutcome = outcome instanceof HostFailure ? new Failure(outcome.message, undefined) : outcome;
  run.root.cancel('cancelled');
  return true;
}

/** Converts the annotated exports of an evaluated module to ral values. */
export function bindJavaScript(
  { specifier, types, exports, isRecord, namespace }: ImportDescription & { readonly namespace: Exports },
  at: Site,
): Value {
  // With an importer, a bridge runs each block in the context of the call that passed it.
  const runWithoutCaller = (): never => {
    throw new Error(`${specifier} called a block that no call passed to it`);
  };
  const bridge = new Bridge(types, 'number', runWithoutCaller, {
    site: at,
    authorize: (cx) => cx.permissions?.checkJavaScript(cx, specifier, at),
  });
  const convertExport = (name: string, type: TypeReference): Value | undefined => {
    try {
      const value = getExport(namespace, name);
      return value === undefined ? undefined : bridge.fromHost(value, type, isRecord ? name : specifier);
    } catch (thrown) {
      throw convertHostException(thrown, `use: ${specifier}`, at);
    }
  };
  const entries = exports.flatMap(([name, type, isOptional]): [string, Value][] => {
    const value = convertExport(name, type);
    if (value !== undefined) return [[name, value]];
    if (isOptional) return [];
    throw createBuiltinFailure(at, `${specifier} has no export '${name}'`);
  });
  return isRecord ? createMap(entries) : entries[0]![1];
}

/**
 * The `default` of a CommonJS module's namespace is its `module.exports`, which has the exports that the host
 * could not detect. A module compiled from ES syntax marks that object with `__esModule`.
 */
function getExport(namespace: Exports, name: string): unknown {
  const defaultExport = 'default' in namespace ? namespace.default : undefined;
  const commonJs = Object(defaultExport) as Exports;
  if (name === 'default') return commonJs.__esModule ? commonJs.default : defaultExport;
  const isNamed = Object.hasOwn(namespace, name);
  if (!isNamed && commonJs[name] === ({} as Exports)[name]) return undefined;
  const owner = isNamed && namespace[name] !== commonJs[name] ? namespace : commonJs;
  const value = owner[name];
  return typeof value === 'function' ? value.bind(owner) : value;
}
