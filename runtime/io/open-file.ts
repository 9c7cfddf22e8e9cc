import type { OpenMode } from 'node:fs';
import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription, fs } from '../os/descriptors.ts';
import type { Context } from '../core/context.ts';
import { bindSystemPath, toAbsolutePath } from '../core/paths.ts';
import { flushOutput } from './descriptor-sink.ts';

/** The target of a redirect. */
export interface NamedFile {
  /** The path as the script wrote it. */
  readonly name: string;
  /** For messages, grants and audits. It is computed on first use, which must precede any `cd`. */
  readonly path: string;
  /** For system calls. */
  readonly systemPath: string;
  readonly at: Site;
}

/** Validates the redirect target `name`, and resolves it against the working directory. */
export function createNamedFile(cx: Context, name: string, at: Site): NamedFile {
  if (name === '') throw new Failure('cannot redirect: the file name is empty', at);
  if (name.includes('\0')) throw new Failure('cannot redirect: the file name contains a NUL character', at);
  if (name.endsWith('/')) throw new Failure(`cannot redirect: ${name} names a directory`, at);
  return new RedirectTarget(cx, name, at);
}

class RedirectTarget implements NamedFile {
  private readonly getSystemPath: () => string;
  private absolutePath: string | undefined = undefined;

  constructor(
    private readonly cx: Context,
    readonly name: string,
    readonly at: Site,
  ) {
    this.getSystemPath = bindSystemPath(cx, name, at);
  }

  get path(): string {
    return (this.absolutePath ??= toAbsolutePath(this.cx, this.name));
  }

  get systemPath(): string {
    return this.getSystemPath();
  }
}

/**
 * Returns the number of the script's standard stream that `path` names, or -1. The process's descriptor of
 * that number may be a socket, a log that opening would truncate, or not the stream of this stage or call.
 */
export function getStandardStreamNumber(file: Pick<NamedFile, 'path'> & Partial<NamedFile>): number {
  // Most names are ruled out without the system call that `path` takes.
  if (!/(?:^|\/)(?:[012]|std[a-z]+)$/.test(file.name ?? file.path)) return -1;
  const { path } = file;
  const match = /^\/(?:dev|proc\/self)\/fd\/([012])$/.exec(path);
  return match ? Number(match[1]) : ['/dev/stdin', '/dev/stdout', '/dev/stderr'].indexOf(path);
}

export function createFileFailure(
  verb: string,
  { name, at }: NamedFile,
  error: unknown,
  hint?: string,
): Failure {
  if (error instanceof Failure) return error;
  return new Failure(`cannot ${verb} ${name}: ${getErrorDescription(error)}`, at, { hint });
}

/** `flags` is as for `fs.open`. Only a named pipe is opened asynchronously. */
export async function openFile(cx: Context, file: NamedFile, flags: OpenMode): Promise<number> {
  flushOutput();
  try {
    const stats = fs.statSync(file.systemPath, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error('it is a directory');
    return stats?.isFIFO() ? await openNamedPipe(cx, file, flags) : fs.openSync(file.systemPath, flags);
  } catch (error) {
    throw createFileFailure(flags === 'r' ? 'read' : 'write to', file, error);
  }
}

/** Opening a named pipe blocks until its other end is opened, possibly by a worker of this process. */
async function openNamedPipe(cx: Context, { systemPath, at }: NamedFile, flags: OpenMode): Promise<number> {
  const opening = process.getBuiltinModule('node:util').promisify(fs.open)(systemPath, flags);
  try {
    return await cx.task.wait(opening, at);
  } catch (thrown) {
    if (thrown instanceof Failure) {
      // The blocked pool thread would keep the process from exiting, so unblock it by opening the other end.
      const bothEnds = fs.openSync(systemPath, 'r+');
      fs.closeSync(await opening);
      fs.closeSync(bothEnds);
    }
    throw thrown;
  }
}
