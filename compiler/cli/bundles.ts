import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Script } from 'node:vm';
import { readCache, writeCache } from './cache.ts';
import { compileCommonJsModule, createBytecode, NODE_BUILD } from '../link/code-cache.ts';

/** The CLI is split into bundles, so that a command loads only those that it needs. */
interface Bundles {
  runtime: typeof import('../../runtime/package.ts');
  compiler: typeof import('./compiler.ts');
  checker: typeof import('./check.ts');
  formatter: typeof import('./format.ts');
  arguments: typeof import('./arguments.ts');
  tools: typeof import('./tools.ts');
  lsp: LanguageServerBundle;
}

/** The exports of `compiler/lsp/index.ts`, which is a later layer and cannot be imported here. */
interface LanguageServerBundle {
  startLanguageServer(): void;
}

const loadedBundles: Partial<Bundles> = {};

export function loadBundle<Name extends keyof Bundles>(name: Name): Bundles[Name] {
  return (loadedBundles[name] ??= evaluateBundle(name) as Bundles[Name]);
}

function evaluateBundle(name: string): unknown {
  const filename = join(import.meta.filename, `../cli-${name}.cjs`);
  const module = { exports: {} };
  compileBundle(filename).runInThisContext()(module, createRequire(filename), filename);
  return module.exports;
}

/**
 * Compiles the bundle `filename` with cached bytecode. `dist/` has bytecode for the Node that built it; for
 * another Node or other V8 flags, the first run generates and caches it.
 */
function compileBundle(filename: string): Script {
  const source = readFileSync(filename, 'utf8');
  const prebuiltPath = `${filename}.${NODE_BUILD}.bytecode`;
  const key = JSON.stringify([filename, NODE_BUILD, process.execArgv, process.env.NODE_OPTIONS]);
  const bytecode = readCache(key) ?? (existsSync(prebuiltPath) ? readFileSync(prebuiltPath) : undefined);
  const script = compileCommonJsModule(source, filename, bytecode);
  if (!bytecode || script.cachedDataRejected) writeCache(key, () => createBytecode(source));
  return script;
}
