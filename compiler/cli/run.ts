import { statSync } from 'node:fs';
import type { Body } from '../../runtime/core/calls/callable.ts';
import { DEFAULT_STACK_MAX_DEPTH, withLargeStack } from '../../runtime/entry/stack.ts';
import type { Loader } from '../../runtime/core/loader.ts';
import { findInvalidArgument } from '../../runtime/os/raw-strings.ts';
import { evaluateUnit } from '../driver/evaluate.ts';
import { runFileOperation } from '../link/input-error.ts';
import { readInputFile, readStandardInput, STDIN_NAME } from '../driver/file-snapshots.ts';
import { loadBundle } from './bundles.ts';
import type { ScriptSource, ScriptCode } from './compile-script.ts';
import { reportFailure } from './failure.ts';
import { createModuleImporter } from './import-javascript.ts';
import { compileTypeScriptWithCache, compileWithCache } from './script-cache.ts';
import { STDERR, isColorEnabled, writeText } from './terminal.ts';

export interface RunOptions {
  /** The `script` argument is source text, not a path. */
  readonly code?: boolean;
  readonly audit?: boolean;
  readonly pretty?: boolean;
  readonly trace?: boolean;
  readonly recursionLimit?: number;
  readonly capabilities?: readonly string[];
}

export function runScript(script: string, args: string[], options: RunOptions): void {
  const { audit = false, capabilities = [], recursionLimit = 0 } = options;
  const compileAndExecute = (): void => {
    const source = readScriptSource(script, options);
    const { messages, status, code } = compileWithCache({
      ...source,
      capabilities,
      audit,
      color: isColorEnabled(),
    });
    writeText(STDERR, messages);
    if (!code) process.exitCode = status;
    else if (code.typeScriptPaths.length === 0) executeCompiledScript(code, source, args, options);
    else {
      compileTypeScriptWithCache(code.typeScriptPaths, source.path)
        .then((typeScript) => executeCompiledScript(code, source, args, options, typeScript))
        .catch((thrown: unknown) => (process.exitCode = reportFailure(thrown)));
    }
  };
  if (recursionLimit > DEFAULT_STACK_MAX_DEPTH) withLargeStack(compileAndExecute);
  else compileAndExecute();
}

function readScriptSource(script: string, { code }: RunOptions): ScriptSource {
  const createInMemorySource = (path: string, bytes: Buffer, anonymous: boolean): ScriptSource => ({
    path,
    content: bytes.toString('latin1'),
    anonymous,
  });
  if (code)
    return createInMemorySource('<command line>', findInvalidArgument(script) ?? Buffer.from(script), true);
  if (script === '-') return createInMemorySource(STDIN_NAME, readStandardInput(), true);
  const isRegular = runFileOperation('read', script, () => statSync(script).isFile());
  return isRegular
    ? { path: script, anonymous: false }
    : createInMemorySource(script, readInputFile(script), false);
}

function executeCompiledScript(
  code: ScriptCode,
  { path, anonymous }: ScriptSource,
  args: string[],
  options: RunOptions,
  compiledTypeScript?: string,
): void {
  const { audit, pretty = false, trace, recursionLimit } = options;
  const runtime = loadBundle('runtime');
  const importModule = createModuleImporter(code.typeScriptPaths, compiledTypeScript);
  let body = evaluateUnit<Body>(code.script, runtime, importModule);
  if (audit) body = runtime.withAuditReport(body, { pretty });
  if (code.profiles.length > 0) {
    body = runtime.withProfiles(
      code.profiles.map(({ path, code }) => ({ path, entry: evaluateUnit(code, runtime) })),
      body,
    );
  }
  let loader: Loader | undefined;
  runtime.runMain(body, {
    args,
    scriptPath: anonymous ? undefined : path,
    recursionLimit,
    libc: runtime.createPackageLibc(),
    trace: trace ? runtime.traceCommand : undefined,
    loader: (...file) => (loader ??= loadBundle('compiler').createLoader(runtime, { audit }))(...file),
  });
}
