/** Loads esbuild and acorn on first use, so that a script without packages or JavaScript pays for neither. */
import type { Message, OutputFile } from 'esbuild';
import type { JavaScript } from './source-maps.ts';

/** The esbuild `target` for the oldest supported Node. */
export const NODE_TARGET = 'node20.19';

function requireDependency<Exports>(name: string): Exports {
  return process.getBuiltinModule('node:module').createRequire(import.meta.filename)(name) as Exports;
}

export function loadAcorn(): typeof import('acorn') {
  return requireDependency('acorn');
}

/**
 * By default, the first synchronous call starts a thread and a child process, which would remain while the script
 * runs. esbuild reads the variable that disables them only as it loads.
 */
export function loadEsbuild(): typeof import('esbuild') {
  const { ESBUILD_WORKER_THREADS: previous } = process.env;
  process.env.ESBUILD_WORKER_THREADS = '0';
  try {
    return requireDependency('esbuild');
  } finally {
    if (previous === undefined) delete process.env.ESBUILD_WORKER_THREADS;
    else process.env.ESBUILD_WORKER_THREADS = previous;
  }
}

/** Returns the first error of the esbuild failure `thrown`, and rethrows anything else. */
export function getEsbuildError(thrown: unknown): Message {
  const error = (thrown as { errors?: Message[] } | undefined)?.errors?.[0];
  if (!error) throw thrown;
  return error;
}

export function formatEsbuildError({ text, location }: Message): string {
  return location ? `${location.file}:${location.line}:${location.column + 1}: ${text}` : text;
}

export function readOutputFiles(outputFiles: readonly OutputFile[]): JavaScript {
  const findText = (extension: string): string | undefined =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text;
  const map = findText('.map');
  return { code: findText('.js')!, map: map && JSON.parse(map) };
}
