import { fs } from '../../os/descriptors.ts';
import { forEachOperand } from './call.ts';
import { RM, RMDIR } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { readEntryStats, resolveOperand } from './files.ts';
import { checkRemoval } from './removal.ts';
import { removeDirectory } from './remove-directory.ts';

export const getRmUtility = /* @__PURE__ */ defineUtility(RM, (call) => {
  const isForced = call.options.has('-f');
  if (isForced && call.operands.length === 0) return 0;
  return forEachOperand(call, (operand) => {
    const path = resolveOperand(call, operand);
    const stats = readEntryStats(path);
    if (!stats) return isForced ? undefined : decline();
    if (stats.isDirectory() && call.options.has('-r')) return removeDirectory(call, path, stats);
    checkRemoval(call, path, stats);
    fs.unlinkSync(path);
  });
});

export const getRmdirUtility = /* @__PURE__ */ defineUtility(RMDIR, (call) =>
  forEachOperand(call, (operand) => fs.rmdirSync(resolveOperand(call, operand))),
);
