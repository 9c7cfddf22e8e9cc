import type { TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { typeCheckFile, type TypeCheckResult } from '../check/index.ts';
import type { ResolveOptions } from '../check/resolve/index.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';
import { EditorSources } from './editor-sources.ts';

export interface Analysis {
  readonly sources: EditorSources;
  readonly file: SourceFile;
  readonly checked: TypeCheckResult;
}

/** The open documents, each checked as a separate program. */
export class Workspace {
  #analyses = new Map<string, Analysis>();
  #sources: EditorSources | undefined;

  constructor(private readonly documents: TextDocuments<TextDocument>) {}

  /** Discards the cached files and analyses. Must be called after any change. */
  clearCache(): void {
    // After `clear`, V8's old table would keep each later one, and so its analyses, alive until a full collection.
    this.#analyses = new Map();
    this.#sources = undefined;
  }

  getAnalysis(uri: string): Analysis | undefined {
    const sources = (this.#sources ??= new EditorSources(this.documents.all()));
    const file = sources.openFilesByUri.get(uri);
    if (!file) return undefined;
    const analysis = this.#analyses.get(uri) ?? analyzeFile(sources, file);
    this.#analyses.set(uri, analysis);
    return analysis;
  }
}

/** Analyzes a copy of the document in which `text` replaces the range from `start` to `end`. */
export function analyzeWithEdit(
  { sources, file }: Analysis,
  start: number,
  end: number,
  text: string,
): Analysis {
  return analyzeFile(sources, { ...file, text: file.text.slice(0, start) + text + file.text.slice(end) });
}

export function getResolveOptions({ readModule, importResolver }: EditorSources): ResolveOptions {
  return { readModule, importResolver, recover: true };
}

function analyzeFile(sources: EditorSources, file: SourceFile): Analysis {
  return { sources, file, checked: typeCheckFile(file, getResolveOptions(sources)) };
}
