import { fs } from '../../os/descriptors.ts';
import { removeLastComponent } from '../files/path-components.ts';
import { forEachOperand, type Call } from './call.ts';
import { MKDIR } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { getUmask, resolveOperand } from './files.ts';

const DEFAULT_MODE = 0o777;
/** GNU gives these permissions to each parent that it creates, whatever the umask. */
const PARENT_PERMISSIONS = 0o300;

export const getMkdirUtility = /* @__PURE__ */ defineUtility(MKDIR, (call) => {
  const mode = parseMode(call);
  return forEachOperand(call, (operand) => {
    const path = resolveOperand(call, operand);
    if (call.options.has('-p')) {
      // Only a directory exists with a trailing slash.
      if (fs.existsSync(`${path}/`)) return;
      createParents(call, operand);
    }
    fs.mkdirSync(path, mode);
  });
});

function parseMode({ cx, options }: Call): number {
  const digits = options.get('-m');
  if (digits === undefined) return DEFAULT_MODE;
  const mode = /^0?[0-7]{3}$/.test(digits) ? parseInt(digits, 8) : decline();
  return mode & getUmask(cx.run) ? decline() : mode;
}

/** If it fails after creating some parents, the system's `mkdir -p` continues with the same result. */
function createParents(call: Call, operand: string): void {
  const parent = removeLastComponent(operand);
  const path = resolveOperand(call, parent);
  if (fs.existsSync(path)) return;
  if (parent === operand || getUmask(call.cx.run) & PARENT_PERMISSIONS) decline();
  createParents(call, parent);
  fs.mkdirSync(path, DEFAULT_MODE);
}
