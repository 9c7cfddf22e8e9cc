/** The entry point of `ralc/loader`, which a compiled program imports if it loads ral files at run time. */
import type { Loader } from '../../runtime/core/loader.ts';
import * as runtime from '../../runtime/package.ts';
import { createLoader } from './loader.ts';

export const loader: Loader = createLoader(runtime);
