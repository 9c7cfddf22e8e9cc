import { fs } from '../../os/descriptors.ts';
import { tryStat } from '../../os/file-status.ts';
import { createTemporaryPath } from '../../os/temporary-file.ts';
import { invalidateSystemPrograms } from '../../process/system-programs.ts';
import { removeLastComponent } from '../files/path-components.ts';
import { LN } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { forEachSource } from './destinations.ts';
import { mayBeSameFile, readEntryStats, resolveOperand } from './files.ts';
import { checkRemoval } from './removal.ts';

export const getLnUtility = /* @__PURE__ */ defineUtility(LN, (call) => {
  const { options } = call;
  const isSymbolic = options.has('-s');
  invalidateSystemPrograms(call.cx.run);
  return forEachSource(
    call,
    (operand, destination, destinationStats) => {
      const source = resolveOperand(call, operand);
      if (!isSymbolic && !readEntryStats(source)?.isFile()) decline();
      const createLink = (path: string): void =>
        isSymbolic ? fs.symlinkSync(operand, path) : fs.linkSync(source, path);
      if (!destinationStats) return createLink(destination);
      if (!options.has('-f') || mayBeSameFile(destinationStats, tryStat(source))) decline();
      checkRemoval(call, destination, destinationStats);
      replaceAtomically(destination, createLink);
    },
    !options.has('-n'),
  );
});

function replaceAtomically(destination: string, createLink: (path: string) => void): void {
  const temporaryPath = createTemporaryPath(removeLastComponent(destination));
  createLink(temporaryPath);
  try {
    fs.renameSync(temporaryPath, destination);
  } catch (error) {
    fs.unlinkSync(temporaryPath);
    throw error;
  }
}
