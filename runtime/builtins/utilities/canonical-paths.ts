import { fs } from '../../os/descriptors.ts';
import { getChildEnvironment } from '../../core/child-environment.ts';
import { getLastComponent, removeLastComponent } from '../files/path-components.ts';
import { writeOutput, type Call } from './call.ts';
import { PWD, READLINK, REALPATH } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { readEntryStats, readTargetStats, resolveOperand } from './files.ts';
import { getPathModule } from '../../os/path-module.ts';

export const getPwdUtility = /* @__PURE__ */ defineUtility(PWD, (call) => {
  const { options, operands } = call;
  if (operands.length > 0 || options.size > 1) decline();
  const physicalPath = canonicalizePath(call, '.', true);
  const path = options.has('-L') ? getChildEnvironment(call.cx).PWD! : physicalPath;
  if (/\/\.\.?(?:\/|$)/.test(path)) decline();
  return writePaths(call, [path]);
});

export const getReadlinkUtility = /* @__PURE__ */ defineUtility(READLINK, (call) => {
  const { options, operands } = call;
  if ((options.has('-e') && options.has('-f')) || (options.has('-n') && operands.length > 1)) decline();
  const terminator = options.has('-n') ? '' : '\n';
  if (options.has('-e') || options.has('-f')) {
    const paths = operands.map((operand) => canonicalizePath(call, operand, options.has('-e')));
    return writePaths(call, paths, terminator);
  }
  const paths = operands.map((operand) => resolveOperand(call, operand));
  const links = paths.filter((path) => readEntryStats(path)?.isSymbolicLink());
  // Any other operand is an error without a message.
  if (links.length === 0 && paths.length > 0) return 1;
  const targets = links.map((link) => fs.readlinkSync(link));
  writePaths(call, targets, terminator);
  return links.length === paths.length ? 0 : 1;
});

export const getRealpathUtility = /* @__PURE__ */ defineUtility(REALPATH, (call) => {
  const { options, operands } = call;
  const paths = operands.map((operand) => canonicalizePath(call, operand, options.has('-e')));
  const base = options.get('--relative-to');
  if (base === undefined) return writePaths(call, paths);
  const directory = canonicalizePath(call, `${base || decline()}/`, true);
  const { relative } = getPathModule();
  const relativePaths = paths.map((path) => relative(directory, path) || '.');
  return writePaths(call, relativePaths);
});

/** Resolves every link in `operand`. Unless `mustExist` is set, its last component may be missing. */
function canonicalizePath(call: Call, operand: string, mustExist: boolean): string {
  const path = resolveOperand(call, operand);
  const entryStats = readEntryStats(path);
  if (entryStats) return readTargetStats(path, entryStats) ? getRealPath(path) : decline();
  const name = getLastComponent(path);
  if (mustExist || path.endsWith('/') || name === '.' || name === '..') decline();
  return `${canonicalizePath(call, `${removeLastComponent(operand)}/`, true).replace(/\/$/, '')}/${name}`;
}

function getRealPath(path: string): string {
  const realPath = fs.realpathSync.native(path);
  // The /proc link of a removed working directory reads `PATH (deleted)`, which may name another directory.
  return realPath.includes(' (deleted)') ? decline() : realPath;
}

function writePaths(call: Call, paths: readonly string[], terminator = '\n'): 0 {
  const output = paths.join(terminator) + terminator;
  // Node has replaced or escaped the bytes that are not UTF-8.
  if (paths.length === 0 || output.includes('\ufffd') || !output.isWellFormed()) decline();
  return writeOutput(call, output);
}
