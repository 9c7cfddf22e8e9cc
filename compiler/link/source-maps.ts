import { basename, dirname, extname, isAbsolute, join, relative } from 'node:path';
import { isDescendantPath } from './paths.ts';
import type { SourceMap } from './public-types.ts';
import type { OutputFile } from './output.ts';

export interface JavaScript {
  readonly code: string;
  readonly map?: SourceMap | undefined;
}

export function appendInlineSourceMap({ code, map }: JavaScript): string {
  if (!map) return code;
  const encoded = Buffer.from(JSON.stringify(map)).toString('base64');
  return `${code}\n${createSourceMapComment(`data:application/json;base64,${encoded}`)}`;
}

/**
 * Rewrites `map.sources` as paths relative to the directory of `output`, so that debuggers find the ral files.
 * Leaves them unchanged if `output` or `script` is outside the working directory, since the paths would then
 * reveal the build machine's layout.
 */
export function rebaseSourceMap(output: string, script: string, { code, map }: JavaScript): JavaScript {
  if (!map || ![output, script].every((path) => isDescendantPath(relative('.', path)))) return { code, map };
  const relativePath = relative(dirname(output), dirname(script));
  const sources = map.sources.map((name) =>
    isInternalSource(name) || isAbsolute(name) ? name : join(relativePath, name),
  );
  return { code, map: { ...map, sources } };
}

function isInternalSource(source: string): boolean {
  return source.startsWith('ralc:') || extname(source) === '.js';
}

/** Returns the output file for `code` at `path`, followed by its source map file, if it has a map. */
export function createOutputFiles(
  path: string,
  { code, map }: JavaScript,
  isExecutable = false,
): OutputFile[] {
  if (!map) return [{ path, content: code, isExecutable }];
  const file = basename(path);
  return [
    { path, content: code + createSourceMapComment(`${encodeURIComponent(file)}.map`), isExecutable },
    { path: `${path}.map`, content: JSON.stringify({ ...map, file }) },
  ];
}

function createSourceMapComment(url: string): string {
  return `//# sourceMappingURL=${url}\n`;
}
