/** A static import would be evaluated at the start of every program. */
export default function loadJsoncParser(): typeof import('jsonc-parser') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('jsonc-parser');
}
