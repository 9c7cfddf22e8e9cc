import { FALSE, TRUE } from './catalog.ts';
import { defineUtility } from './define-utility.ts';

export const getTrueUtility = /* @__PURE__ */ defineUtility(TRUE, () => 0);

export const getFalseUtility = /* @__PURE__ */ defineUtility(FALSE, () => 1);
