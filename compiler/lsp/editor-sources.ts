import { fileURLToPath, pathToFileURL } from 'node:url';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { createSourceFile } from '../../runtime/base/site.ts';
import { resolveModuleSpecifier, Sources } from '../driver/sources.ts';
import { isInputError } from '../link/input-error.ts';
import { getRealPath } from '../link/packages.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';

/**
 * A snapshot of the source files, with one object for each file. An open file is read from the editor, not the
 * disk.
 */
export class EditorSources {
  readonly openFilesByUri = new Map<string, SourceFile>();
  readonly #openFilesByRealPath = new Map<string, SourceFile>();
  readonly #urisByPath = new Map<string, string>();
  readonly #disk = new Sources();
  readonly importResolver = this.#disk.importResolver;

  constructor(documents: readonly TextDocument[]) {
    for (const document of documents) {
      const { uri } = document;
      // A byte-order mark becomes a space, so that each character keeps the editor's line and column.
      const file = createSourceFile(toFilePath(uri) ?? uri, document.getText().replace(/^\uFEFF/, ' '));
      this.openFilesByUri.set(uri, file);
      this.#openFilesByRealPath.set(getRealPath(file.path), file);
      this.#urisByPath.set(file.path, uri);
    }
  }

  readonly readModule = (from: SourceFile, specifier: string): SourceFile | undefined => {
    const file = tryRead(() => this.#disk.readModule(from, specifier));
    return this.#findOpenFile(file?.path ?? resolveModuleSpecifier(from, specifier)) ?? file;
  };

  /** Reads `path`, which becomes the file's URI even if it was first loaded through a symbolic link. */
  readFile(path: string): SourceFile | undefined {
    const openFile = this.#findOpenFile(path);
    if (openFile) return openFile;
    const file = tryRead(() => this.#disk.read(path));
    if (file) this.#urisByPath.set(file.path, pathToFileURL(path).href);
    return file;
  }

  /** Returns the URI of `file`: for an open file, as the client spells it. */
  getUri({ path }: SourceFile): string {
    return this.#urisByPath.get(path) ?? pathToFileURL(path).href;
  }

  #findOpenFile(path: string): SourceFile | undefined {
    return this.#openFilesByRealPath.get(getRealPath(path));
  }
}

/** Returns undefined unless `uri` names a local file. A document that was never saved has another scheme. */
export function toFilePath(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** A file that cannot be read or decoded must not suppress the results for other files. */
function tryRead(readFile: () => SourceFile | undefined): SourceFile | undefined {
  try {
    return readFile();
  } catch (thrown) {
    if (isInputError(thrown)) return undefined;
    throw thrown;
  }
}
