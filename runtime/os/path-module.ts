import { memoize } from '../base/memoize.ts';

/** Returns `node:path`. `getBuiltinModule` costs more than most of its functions. */
export const getPathModule = /* @__PURE__ */ memoize(() => process.getBuiltinModule('node:path'));
