/** A static import would be evaluated at the start of every program. */
export default function loadPapaparse(): typeof import('papaparse') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('papaparse');
}
