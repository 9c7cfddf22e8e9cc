import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, createScratchDirectory } from '../../support/processes.ts';

/** Creates a scratch directory with `files`, in which the package `ralc` resolves to this checkout. */
export function createLinkedProject(files: Record<string, string>): string {
  const directory = createScratchDirectory(files);
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(ROOT, join(directory, 'node_modules/ralc'));
  return directory;
}
