import type { Location, OnLoadResult, PartialMessage, Plugin } from 'esbuild';
import { getLineIndex, getLineStarts } from '../../runtime/base/site.ts';
import { isError, type Diagnostic, type Span } from '../syntax/diagnostic.ts';
import { InputError } from '../driver/index.ts';
import { appendInlineSourceMap } from '../link/source-maps.ts';
import { compileImport, type PluginOptions } from './module.ts';

export type { PluginOptions };

/** Creates an esbuild plugin that compiles imported `.ral` files. */
export function ral(options: PluginOptions = {}): Plugin {
  return {
    name: 'ralc',
    setup(build) {
      build.onLoad({ filter: /\.ral$/, namespace: 'file' }, ({ path }) => loadRalFile(path, options));
    },
  };
}

export default ral;

function loadRalFile(path: string, options: PluginOptions): OnLoadResult {
  try {
    const { output, diagnostics, dependencies } = compileImport(path, options);
    return {
      contents: output && appendInlineSourceMap(output),
      loader: 'js',
      errors: diagnostics.filter(isError).map(createMessage),
      warnings: diagnostics.filter((diagnostic) => !isError(diagnostic)).map(createMessage),
      watchFiles: [...dependencies],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { errors: [{ text: error.message }], watchFiles: [path] };
  }
}

function createMessage({ code, message, span, label, related = [], note, hint }: Diagnostic): PartialMessage {
  return {
    text: `${code}: ${message}`,
    location: getLocation(span),
    notes: [
      ...related.map(({ span, text = '' }) => ({ text, location: getLocation(span) })),
      ...[label, note, hint].flatMap((text) => (text ? [{ text }] : [])),
    ],
  };
}

/** esbuild's columns are 0-based byte offsets. */
function getLocation({ file, start, end }: Span): Partial<Location> {
  const index = getLineIndex(file, start);
  const [lineStart, nextLine = file.text.length + 1] = getLineStarts(file).slice(index, index + 2) as [
    number,
    number?,
  ];
  return {
    file: file.path,
    line: index + 1,
    column: Buffer.byteLength(file.text.slice(lineStart, start)),
    length: Buffer.byteLength(file.text.slice(start, Math.min(end, nextLine - 1))),
    lineText: file.text.slice(lineStart, nextLine - 1),
  };
}
