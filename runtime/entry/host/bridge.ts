import { getCallee } from '../../core/calls/apply.ts';
import { Callable, type Body } from '../../core/calls/callable.ts';
import { andThen, whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { SYNTHETIC_SITE, type Site } from '../../base/site.ts';
import { captureOutput } from '../../io/capture.ts';
import { flushOutput } from '../../io/descriptor-sink.ts';
import type { Context } from '../../core/context.ts';
import type { Value } from '../../values/value.ts';
import { rejectWrongArgumentCount } from './argument-count.ts';
import { callHost, expectOutput, writeOutput } from './callbacks.ts';
import type { MarshallingContext, HostFunction } from './marshaller.ts';
import {
  getDefaultParameterName,
  type CompoundType,
  type FunctionType,
  type TypeReference,
} from './description.ts';
import { toHostError } from './errors.ts';
import { FromHostMarshaller } from './from-host.ts';
import { VariableBindings } from './generic-values.ts';
import { isThenable } from './inspect.ts';
import { ToHostMarshaller } from './to-host.ts';

/** The ral code that imported a JavaScript module. */
export interface Importer {
  /** The location of the failures of the module's functions. */
  readonly site: Site;
  /** Throws if `cx` may not call the function `name`. */
  authorize(cx: Context, name: string): void;
}

/** Marshals values and function calls between JavaScript and ral, for one set of call options. */
export class Bridge implements MarshallingContext {
  constructor(
    readonly types: readonly CompoundType[],
    readonly integerMode: MarshallingContext['integerMode'],
    /** Runs ral code, and rejects with a `RalError`. If `capturesOutput`, the result is the output of `body`. */
    readonly runBody: (body: Body, capturesOutput: boolean) => Promise<Value>,
    /** Absent if JavaScript imported the ral code. */
    private readonly importer?: Importer,
    readonly variables = new VariableBindings(),
  ) {}

  toHost(value: Value, type: TypeReference, name: string): unknown {
    return new ToHostMarshaller(this, name).convert(value, type);
  }

  fromHost(value: unknown, type: TypeReference, name: string): Value {
    return new FromHostMarshaller(this, name).convert(value, type);
  }

  functionToHost(
    callable: Callable,
    type: FunctionType,
    name: string,
    parameterNames?: readonly string[],
    /** Runs this function only. The functions in its result use `runBody`. */
    runCall = this.runBody,
  ): HostFunction {
    const { parameters, result } = type;
    const parameterSubjects = parameters.map(
      (_, index) => `${name}: ${parameterNames?.[index] ?? getDefaultParameterName(index)}`,
    );
    const resultSubject = `${name}: result`;
    return async (...args) => {
      // A JavaScript library may pass its callback any number of arguments.
      if (!this.importer) rejectWrongArgumentCount(name, type, this.types, args);
      const bridge = this.createCallBridge();
      const values = parameters.map((type, index) =>
        bridge.fromHost(args[index], type, parameterSubjects[index]!),
      );
      const apply: Body = (cx) => getCallee(callable, values.length, SYNTHETIC_SITE)(cx, ...values);
      const value = await runCall(apply, result === 'stdout');
      const converted = bridge.toHost(value, result === 'stdout' ? 'String' : result, resultSubject);
      if (!isThenable(converted)) return converted;
      throw new TypeError(
        `${resultSubject} has a function named 'then', and a promise cannot resolve to that`,
      );
    };
  }

  functionFromHost(callback: HostFunction, type: FunctionType, name: string): Callable {
    const parameters = type.parameters.map((_, index) => getDefaultParameterName(index));
    return new Callable((cx, ...values) => this.invokeCallback(cx, callback, type, name, values), {
      parameters,
    });
  }

  /** Calls `callback`. A block argument that it calls before settling runs in `cx`; later calls start a new run. */
  private invokeCallback(
    cx: Context,
    callback: HostFunction,
    type: FunctionType,
    name: string,
    values: Value[],
  ): MaybePromise<Value> {
    const { importer } = this;
    importer?.authorize(cx, name);
    let isRunning = true;
    const runBody: Bridge['runBody'] = (body, capturesOutput) => {
      if (isRunning) return runInContext(cx, body, capturesOutput);
      return importer
        ? runInContext(cx.run.rootContext, body, capturesOutput)
        : this.runBody(body, capturesOutput);
    };
    const scopedBridge = new Bridge(this.types, this.integerMode, runBody, importer, this.variables);
    const call = (): unknown =>
      callback(
        ...values.map((value, index) => scopedBridge.toHost(value, type.parameters[index]!, 'its argument')),
      );
    return whenSettled(
      () => this.callAndConvert(cx, name, call, type.result),
      (value) => {
        isRunning = false;
        return value;
      },
      (thrown) => {
        isRunning = false;
        throw thrown;
      },
    );
  }

  private callAndConvert(
    cx: Context,
    name: string,
    call: () => unknown,
    result: FunctionType['result'],
  ): MaybePromise<Value> {
    const at = this.importer?.site ?? SYNTHETIC_SITE;
    if (result === 'stdout') {
      const output = callHost(cx, name, call, (hostResult) => expectOutput(hostResult, 'its result'), at);
      return andThen(output, (data) => writeOutput(cx, cx.stdout, data, at));
    }
    return callHost(cx, name, call, (hostResult) => this.convertResult(hostResult, result), at);
  }

  private convertResult(hostResult: unknown, type: TypeReference): Value {
    if (type === 'Unit') return null;
    const marshaller = new FromHostMarshaller(this, 'its result');
    return type === 'variable'
      ? marshaller.convertUnbounded(hostResult)
      : marshaller.convert(hostResult, type);
  }

  /** Returns the bridge for one call of a ral function. */
  private createCallBridge(): Bridge {
    // `exact` applies only to constants: a function inside a constant returns numbers like any other function.
    const integerMode = this.integerMode === 'exact' ? 'number' : this.integerMode;
    return new Bridge(
      this.types,
      integerMode,
      this.runBody,
      this.importer,
      new VariableBindings(this.variables),
    );
  }
}

async function runInContext(cx: Context, body: Body, capturesOutput: boolean): Promise<Value> {
  try {
    cx.task.throwIfCancelled(SYNTHETIC_SITE);
    return await (capturesOutput ? captureOutput(cx, body, SYNTHETIC_SITE) : body(cx));
  } catch (thrown) {
    throw toHostError(thrown, cx.run);
  } finally {
    flushOutput();
  }
}
