import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { getErrorCode, getErrorDescription, fs } from '../os/descriptors.ts';
import {
  ENOEXEC,
  getInterpreterLine,
  parseElfHeader,
  readInterpreterChain,
  rejectUnsupportedBinary,
  type ExecutableFile,
} from '../os/executable-format.ts';
import type { SpawnOptions } from '../os/backend.ts';
import { isExecutableFile } from '../os/file-status.ts';

export const NOT_FOUND = 127;
export const NOT_EXECUTABLE = 126;

type Executable = Pick<SpawnOptions, 'file' | 'directory'>;

const CRLF_HINT = 'convert the script to LF line endings, for example with dos2unix';

/** Creates the failure of the command `name`, whose spawn failed with `error`. */
export function createSpawnFailure(name: string, executable: Executable, error: unknown, at: Site): Failure {
  const createFailure = (text: string, status = NOT_FOUND, hint?: string): Failure =>
    new Failure(`${name}: ${text}`, at, { status, hint });
  const chain = readInterpreterChain(executable.file, executable.directory);
  const last = chain.at(-1)!;
  if ((error as NodeJS.ErrnoException).errno === -ENOEXEC) {
    const subject = chain.length > 1 ? ` in its interpreter ${last.name}` : '';
    const hint = parseElfHeader(last)?.isProgram ? `it is not built for ${process.arch}` : undefined;
    return createFailure(`exec format error${subject}`, NOT_EXECUTABLE, hint);
  }
  const code = getErrorCode(error);
  switch (code) {
    case 'ENOENT':
    case 'ENOTDIR': {
      const interpreter = findMissingInterpreter(chain);
      if (interpreter === undefined) {
        return createFailure(code === 'ENOENT' ? 'command not found' : getErrorDescription(error));
      }
      const text = `its interpreter ${interpreter.replaceAll('\r', '\\r')} does not exist`;
      return interpreter.endsWith('\r')
        ? createFailure(`${text}: the #! line ends in a carriage return (CRLF)`, NOT_FOUND, CRLF_HINT)
        : createFailure(text);
    }
    case 'EACCES': {
      const denied = chain.find(({ path }) => !isExecutableFile(path));
      const subject = denied && denied !== chain[0] ? ` for its interpreter ${denied.name}` : '';
      return createFailure(`permission denied${subject}`, NOT_EXECUTABLE);
    }
    case 'E2BIG':
      return createFailure(
        getErrorDescription(error),
        NOT_FOUND,
        'send large data on standard input, or in a file',
      );
    default:
      return createFailure(getErrorDescription(error));
  }
}

/** The interpreter of a `#!` line or the dynamic loader of an ELF file, if `chain` ends in a missing one. */
function findMissingInterpreter(chain: readonly ExecutableFile[]): string | undefined {
  const last = chain.at(-1)!;
  if (chain.length > 1 && !fs.existsSync(last.path)) return last.name;
  const loader = parseElfHeader(last)?.interpreter;
  return loader?.startsWith('/') && !fs.existsSync(loader) ? loader : undefined;
}

/**
 * Throws if `executable` cannot start. Used when a sandbox executes it, since that would not report the
 * cause.
 */
export function checkExecutableFormat(name: string, executable: Executable, at: Site): void {
  try {
    rejectUnsupportedBinary(executable.file, executable.directory);
  } catch (error) {
    throw createSpawnFailure(name, executable, error, at);
  }
  if (findMissingInterpreter(readInterpreterChain(executable.file, executable.directory)) !== undefined) {
    throw createSpawnFailure(name, executable, { code: 'ENOENT' }, at);
  }
}

/** Throws the failure that a spawn of `executable` would have, as far as that is known without starting it. */
export function checkExecutable(name: string, executable: Executable, at: Site): void {
  for (const { path } of readInterpreterChain(executable.file, executable.directory))
    checkExecutePermission(name, executable, path, at);
  checkExecutableFormat(name, executable, at);
}

/** Throws unless `path`, which is the file of `executable` or an interpreter of it, may be executed. */
export function checkExecutePermission(name: string, executable: Executable, path: string, at: Site): void {
  try {
    fs.accessSync(path, fs.constants.X_OK);
  } catch (error) {
    throw createSpawnFailure(name, executable, error, at);
  }
  if (!isExecutableFile(path)) throw createSpawnFailure(name, executable, { code: 'EACCES' }, at);
}

/** With `#!/usr/bin/env bash` or `#!/bin/sh -e`, the interpreter starts and then fails on the carriage return. */
export function describeCarriageReturn({ file, directory }: Executable): string | undefined {
  const line = getInterpreterLine(readInterpreterChain(file, directory)[0]!);
  if (!line?.endsWith('\r')) return undefined;
  return `its line #!${line.slice(0, -1)}\\r ends in a carriage return (CRLF)`;
}
