/** A static import would be evaluated at the start of every program. */
export default function loadTomlEslintParser(): typeof import('toml-eslint-parser') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('toml-eslint-parser');
}
