import { fs } from '../../os/descriptors.ts';
import { createPrivateEntry } from '../../os/private-entry.ts';
import { getRandomBytes } from '../../os/random-bytes.ts';
import { getRawVariable } from '../../core/environment.ts';
import { writeOutput, type Call } from './call.ts';
import { MKTEMP } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { resolveOperand } from './files.ts';

const DEFAULT_TEMPLATE = 'tmp.XXXXXXXXXX';
const NAME_CHARACTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

export const getMktempUtility = /* @__PURE__ */ defineUtility(MKTEMP, (call) => {
  const { options, operands } = call;
  if (operands.length > 1) decline();
  const template = operands[0] ?? DEFAULT_TEMPLATE;
  const end = template.lastIndexOf('X') + 1;
  let start = end;
  while (template[start - 1] === 'X') start--;
  const suffix = options.get('--suffix') ?? template.slice(end);
  if (end - start < 3 || suffix.includes('/') || (options.has('--suffix') && end < template.length))
    decline();
  const name = Array.from(
    getRandomBytes(end - start),
    (byte) => NAME_CHARACTERS[byte % NAME_CHARACTERS.length],
  );
  const path = getDirectoryPrefix(call, template) + template.slice(0, start) + name.join('') + suffix;
  // If the name is taken, the system's program tries others.
  const systemPath = resolveOperand(call, path);
  createPrivateEntry(systemPath, options.has('-d') ? 'directory' : 'file');
  try {
    return writeOutput(call, `${path}\n`);
  } catch (thrown) {
    (options.has('-d') ? fs.rmdirSync : fs.unlinkSync)(systemPath);
    throw thrown;
  }
});

function getDirectoryPrefix({ cx, options, operands }: Call, template: string): string {
  if (operands.length > 0 && !options.has('-p') && !options.has('-t')) return '';
  const variable = getRawVariable(cx, 'TMPDIR');
  const option = options.get('-p');
  const directory = (options.has('-t') ? variable || option : option || variable) || '/tmp';
  if (options.has('-t') ? template.includes('/') : template.startsWith('/')) decline();
  if (!directory.isWellFormed() || directory.endsWith('//')) decline();
  return directory.endsWith('/') ? directory : `${directory}/`;
}
