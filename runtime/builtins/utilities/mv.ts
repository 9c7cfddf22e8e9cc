import { fs } from '../../os/descriptors.ts';
import { invalidateSystemPrograms } from '../../process/system-programs.ts';
import { MV } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { forEachSource } from './destinations.ts';
import { EXECUTE_BITS, mayBeSameFile, readEntryStats, resolveOperand } from './files.ts';
import { checkRemoval } from './removal.ts';

export const getMvUtility = /* @__PURE__ */ defineUtility(MV, (call) =>
  forEachSource(call, (operand, destination, destinationStats) => {
    const source = resolveOperand(call, operand);
    const stats = readEntryStats(source) ?? decline();
    // Such a move may change what the later operands name, while GNU keeps the target directory open.
    if (!stats.isFile() && call.operands.length > (call.options.has('-t') ? 1 : 2)) decline();
    if (destinationStats) {
      if (stats.isDirectory() || mayBeSameFile(stats, destinationStats)) decline();
      // GNU refuses to replace a file with a link to that file.
      if (stats.isSymbolicLink() && !destinationStats.isSymbolicLink()) decline();
      checkRemoval(call, destination, destinationStats);
    }
    if (stats.mode & EXECUTE_BITS) invalidateSystemPrograms(call.cx.run);
    fs.renameSync(source, destination);
  }),
);
