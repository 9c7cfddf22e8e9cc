import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Returns the licences of the packages that contain `inputPaths` as legal comments, which bundlers preserve.
 * @type {(root: string, inputPaths: string[]) => string}
 */
export function createLicenseNotices(root, inputPaths) {
  const matches = inputPaths.map((path) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path));
  const packages = new Map(matches.flatMap((match) => (match ? [[match[1], join(root, match[0])]] : [])));
  const notices = [...packages].map(([name, directory]) => {
    const fileName = readdirSync(directory).find((file) => /^licen[cs]e/i.test(file));
    if (!fileName) throw new Error(`${directory} has no licence file`);
    return `/*! ${name}\n${readFileSync(join(directory, fileName), 'utf8').trim()}\n*/`;
  });
  return notices.join('\n');
}
