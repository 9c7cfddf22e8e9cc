import { parse } from 'acorn';
import { typeCheckFile, type CheckOptions } from '../../../compiler/check/index.ts';
import {
  generateUnit,
  printFunction,
  printModule,
  type GenerateOptions,
} from '../../../compiler/emit/compile.ts';
import { isError } from '../../../compiler/syntax/diagnostic.ts';
import { toOutcome } from '../../../runtime/base/failure.ts';
import type { Context } from '../../../runtime/core/context.ts';
import * as runtime from '../../../runtime/index.ts';
import { BufferSink } from '../../../runtime/io/buffer-sink.ts';

export type SourceOptions = CheckOptions & Partial<GenerateOptions>;

interface RunSettings {
  /** Replaces the runtime module. */
  readonly runtimeModule?: typeof runtime;
  /** The value of `$ARGS`. */
  readonly args?: readonly string[];
  /** Receives the `Failure` or `Exit` that ends the program. */
  readonly onOutcome?: (outcome) => void;
}

function compileUnit(text: string, options: SourceOptions) {
  const checked = typeCheckFile({ path: 'test.ral', text }, options);
  const error = checked.diagnostics.find(isError);
  if (error) throw new Error(`${error.message} at: ${text.slice(error.span.start, error.span.end)}`);
  return generateUnit(checked, { target: 'script', ...options });
}

/** Compiles `text` to an ES module. Throws if the module is not valid JavaScript. */
export function compileModule(text: string, options: SourceOptions = {}) {
  const printed = printModule(compileUnit(text, options), { runtimeSpecifier: 'ralc/runtime' });
  parse(printed.code, { ecmaVersion: 2023, sourceType: 'module' });
  return printed;
}

/** Returns a runtime that yields at every second checkpoint instead of every few milliseconds. */
export function createYieldingRuntime() {
  let checkpointCount = 0;
  const yieldAlternately = (cx: Context) =>
    cx.run.mustYield && checkpointCount++ % 2 === 0 ? Promise.resolve() : undefined;
  return { ...runtime, [runtime.runCheckpoint.name]: yieldAlternately };
}

/** Runs `text` in this process. Returns its status, its stdout and stderr combined, and any failure. */
export async function runSource(
  text: string,
  options: SourceOptions = {},
  { runtimeModule = runtime, args, onOutcome }: RunSettings = {},
) {
  const main = new Function('runtime', printFunction(compileUnit(text, options)))(runtimeModule);
  const runLibrary = async (cx: Context) => {
    const { script } = main(cx);
    // An import evaluates the definitions in a run of their own, so they leave no status.
    cx.task.status = 0;
    return (await script(cx)).status;
  };
  const entry = options.target === 'library' ? runLibrary : main;
  const stdout = new BufferSink();
  let result;
  try {
    result = { status: await runtime.runProgram(entry, { args, scope: { stdout, stderr: stdout } }) };
  } catch (thrown) {
    const outcome = toOutcome(thrown);
    onOutcome?.(outcome);
    const { status, message, at } = outcome;
    result = { status, message, start: at?.start };
  }
  return { ...result, output: Buffer.from(stdout.getBytes()).toString() };
}
