import { isUtf8 } from 'node:buffer';
import { dirname, isAbsolute } from 'node:path';
import { createSourceFile, type SourceFile } from '../../runtime/base/site.ts';
import { joinPath } from '../../runtime/os/normalize-path.ts';
import { getProcessDirectory } from '../../runtime/core/shell.ts';
import { InputError } from '../link/input-error.ts';
import { MAX_SOURCE_BYTES, readInputFile, readFileSnapshot, type FileSnapshot } from './file-snapshots.ts';
import { DiskImportResolver } from './imports/resolver.ts';

/**
 * The source files of one compilation. Each path is read once, and its snapshot is recorded even if it is
 * missing.
 */
export class Sources {
  readonly #snapshots = new Map<string, FileSnapshot>();
  readonly #filesByRealPath = new Map<string, SourceFile>();

  get snapshots(): FileSnapshot[] {
    return [...this.#snapshots.values()];
  }

  /** The absolute paths of the files that were read. */
  get paths(): string[] {
    return this.snapshots.filter(({ file }) => file).map(({ path }) => path);
  }

  /** Reads a user-supplied `path`, which may be a pipe. If `text` is given, it replaces the file's content. */
  read(path: string, text?: string): SourceFile {
    if (text !== undefined) return createSourceFile(path, text);
    return this.#findFile(path) ?? decodeSource(path, readInputFile(path));
  }

  /** Returns undefined for an unreadable module, which is then loaded, or fails to load, at run time. */
  readonly readModule = (from: SourceFile, specifier: string): SourceFile | undefined =>
    this.#findFile(resolveModuleSpecifier(from, specifier));

  /** Reads an input that is not a ral file, such as a package.json. */
  readonly readInput = (path: string): Buffer | undefined => this.#readSnapshot(path).file?.bytes;

  readonly importResolver = new DiskImportResolver(this.readInput, () => this.#filesByRealPath.values());

  #readSnapshot(path: string): FileSnapshot {
    const absolute = joinPath(getProcessDirectory(), path);
    const snapshot = this.#snapshots.get(absolute) ?? readFileSnapshot(absolute);
    this.#snapshots.set(absolute, snapshot);
    return snapshot;
  }

  #findFile(path: string): SourceFile | undefined {
    const { file } = this.#readSnapshot(path);
    if (!file) return undefined;
    const { realPath, bytes } = file;
    const source = this.#filesByRealPath.get(realPath) ?? decodeSource(path, bytes);
    this.#filesByRealPath.set(realPath, source);
    return source;
  }
}

export function resolveModuleSpecifier(from: SourceFile, specifier: string): string {
  return isAbsolute(specifier) ? specifier : joinPath(dirname(from.path), specifier);
}

export function decodeSource(path: string, bytes: Uint8Array): SourceFile {
  if (bytes.length > MAX_SOURCE_BYTES)
    throw new InputError(
      `cannot read '${path}': it exceeds the ${MAX_SOURCE_BYTES / 2 ** 20} MiB limit for a source file`,
    );
  const buffer = Buffer.from(bytes);
  if (isUtf8(buffer)) return createSourceFile(path, buffer.toString());
  const lines = buffer.toString('latin1').split('\n');
  const line = 1 + lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
  throw new InputError(`cannot read '${path}': line ${line} is not valid UTF-8; save the file as UTF-8`);
}
