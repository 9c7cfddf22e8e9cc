/** A static import would be evaluated at the start of every program. */
export default function loadTemporal(): typeof import('temporal-polyfill') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('temporal-polyfill');
}
