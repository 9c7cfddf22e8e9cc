import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { SourceMapConsumer } from 'source-map';
import { expect } from 'vitest';
import { runRalc } from '../../support/processes.ts';

/** Runs ralc with `args`, and expects status 0 and no output. */
export async function expectRalcSuccess(cwd: string, args: string[], env = {}) {
  expect(await runRalc(args, { cwd, env })).toMatchObject({ stdout: '', stderr: '', status: 0 });
}

/** Returns the content of every file under `directory` as Latin-1, keyed by relative path. */
export function readFileTree(directory: string): Record<string, string> {
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.sort().map((path) => [relative(directory, path), readFileSync(path, 'latin1')]),
  );
}

/** Maps each frame of `stack` that is in the file `path` to its source location, using `path`.map. */
export function mapStackToSources(stack: string, path: string) {
  const frames = stack.split('\n').filter((frame) => frame.includes(path));
  return SourceMapConsumer.with(readFileSync(`${path}.map`, 'utf8'), null, (map) =>
    frames.map((frame) => {
      const [, line, column] = /:(\d+):(\d+)\)?$/.exec(frame)!.map(Number);
      const origin = map.originalPositionFor({ line, column: column - 1 });
      return `${origin.source}:${origin.line}:${origin.column + 1}`;
    }),
  );
}
