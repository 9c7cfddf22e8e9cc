/** A static import would be evaluated at the start of every program. */
export default function loadJsYaml(): typeof import('js-yaml') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('js-yaml');
}
