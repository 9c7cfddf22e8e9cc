import { fs } from '../../os/descriptors.ts';
import { getBackend } from '../../core/backend.ts';
import { removeLastComponent } from '../files/path-components.ts';
import { forEachOperand } from './call.ts';
import { TOUCH } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { readEntryStats, readTargetStats, resolveOperand, withOpenFile } from './files.ts';

export const getTouchUtility = /* @__PURE__ */ defineUtility(TOUCH, (call) =>
  forEachOperand(call, (operand) => {
    const { O_CREAT, O_EXCL, O_WRONLY } = fs.constants;
    const path = operand === '-' ? decline() : resolveOperand(call, operand);
    const entryStats = readEntryStats(path);
    if (!entryStats) {
      if (!call.options.has('-c')) return withOpenFile(path, O_WRONLY | O_CREAT | O_EXCL, () => undefined);
      // `-c` ignores ENOENT, but not ENOTDIR, which some versions of Node report alike.
      const parent = resolveOperand(call, removeLastComponent(operand));
      return !path.endsWith('/') && readTargetStats(parent)?.isDirectory() ? undefined : decline();
    }
    const stats = readTargetStats(path, entryStats);
    // Node can set only an explicit time, and a file that is written next could then be older.
    const files = getBackend(call.cx.run, call.at).files ?? decline();
    if (stats?.isDirectory()) return files.touch(path);
    // GNU opens the file too, so a watcher sees it closed after writing.
    return stats?.isFile() ? withOpenFile(path, O_WRONLY, () => files.touch(path)) : decline();
  }),
);
