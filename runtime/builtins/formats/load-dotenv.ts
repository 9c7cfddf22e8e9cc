/** A static import would be evaluated at the start of every program. */
export default function loadDotenv(): typeof import('dotenv') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('dotenv');
}
