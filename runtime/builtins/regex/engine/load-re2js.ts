/** A static import would be evaluated at the start of every program. */
export default function loadRe2js(): typeof import('re2js') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('re2js');
}
