/** The entry point of the CLI bundle that contains the compiler but not the linker. */
export { createLoader } from '../driver/loader.ts';
export { compileScript } from './compile-script.ts';
export { compileTypeScript } from './compile-typescript.ts';
