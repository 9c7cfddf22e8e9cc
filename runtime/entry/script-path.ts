/** Returns `$SCRIPT` for a built program. Resolves symbolic links, so that the program finds adjacent files. */
export function findScriptPath(): string | undefined {
  const { existsSync, realpathSync } = process.getBuiltinModule('node:fs');
  const [, path = '-'] = process.argv;
  // `node deploy` also finds `deploy.js`, and `node - <deploy` has no file.
  const file = [path, `${path}.js`].find(existsSync);
  return file && realpathSync.native(file);
}
