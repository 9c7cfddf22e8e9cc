/** Reads the header of an executable file, to determine how the kernel treats it. */
import { memoize } from '../base/memoize.ts';
import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

/** Node 20 has no name for this error number. */
export const ENOEXEC = 8;

const HEADER_SIZE = 4096;
/** Linux reads this many bytes of a `#!` line, and follows this many nested interpreters. */
const MAX_INTERPRETER_LINE_LENGTH = 256;
const MAX_INTERPRETER_DEPTH = 5;

const ELF_MAGIC = '\x7fELF';
const ELF_HEADER_SIZE = 64;
const [ET_EXEC, ET_DYN, PT_INTERP] = [2, 3, 3];
/** The `e_machine` of the 32-bit programs that x86-64 and AArch64 can also run. */
const COMPATIBLE_MACHINES: Readonly<Record<number, number>> = { 62: 3, 183: 40 };
const BINFMT_DIRECTORY = '/proc/sys/fs/binfmt_misc';

export interface ExecutableFile {
  /** The path as written in the command, or in the `#!` line of the previous file. */
  readonly name: string;
  /** The path to pass to system calls. */
  readonly path: string;
  /** Empty unless it is a readable regular file. */
  readonly header: Buffer;
}

const getHeaderBuffer = /* @__PURE__ */ memoize(() => Buffer.allocUnsafeSlow(HEADER_SIZE));

function readHeader(path: string): Buffer {
  const buffer = getHeaderBuffer();
  const length = trySystemCall(() => {
    // Opening a named pipe or a device has side effects.
    if (!fs.statSync(path).isFile()) return 0;
    const descriptor = fs.openSync(path, 'r');
    try {
      return fs.readSync(descriptor, buffer, 0, HEADER_SIZE, 0);
    } finally {
      fs.closeSync(descriptor);
    }
  });
  return Buffer.from(buffer.subarray(0, length ?? 0));
}

/** The `#!` line without those two characters and its line feed, if the file has one. */
export function getInterpreterLine({ header }: ExecutableFile): string | undefined {
  return /^#!([^\n\0]*)/.exec(header.toString('utf8', 0, MAX_INTERPRETER_LINE_LENGTH))?.[1];
}

function openExecutable(name: string, directory: string | undefined): ExecutableFile {
  const path = directory === undefined || name.startsWith('/') ? name : `${directory}/${name}`;
  return { name, path, header: readHeader(path) };
}

/**
 * Returns `file`, followed by the interpreter of each `#!` line. Relative paths are resolved against
 * `directory`.
 */
export function readInterpreterChain(file: string, directory: string | undefined): ExecutableFile[] {
  const chain = [openExecutable(file, directory)];
  while (chain.length <= MAX_INTERPRETER_DEPTH) {
    const interpreter = getInterpreterLine(chain.at(-1)!)?.match(/[^ \t]+/)?.[0];
    if (interpreter === undefined) break;
    chain.push(openExecutable(interpreter, directory));
  }
  return chain;
}

function isElf(header: Buffer): boolean {
  return header.toString('latin1', 0, ELF_MAGIC.length) === ELF_MAGIC;
}

/** A script may have a binary payload, but not in its first line. */
export function isBinary({ header }: ExecutableFile): boolean {
  return isElf(header) || /^[^\n]*\0/.test(header.toString('latin1'));
}

interface ElfHeader {
  readonly machine: number;
  readonly isProgram: boolean;
  /** The dynamic loader. */
  readonly interpreter: string | undefined;
}

export function parseElfHeader({ header }: ExecutableFile): ElfHeader | undefined {
  if (!isElf(header) || header.length < ELF_HEADER_SIZE) return undefined;
  const is64Bit = header[4] === 2;
  const view = new DataView(header.buffer, header.byteOffset, header.length);
  const isLittleEndian = header[5] === 1;
  const readHalf = (offset: number): number => view.getUint16(offset, isLittleEndian);
  const readWord = (offset: number): number => view.getUint32(offset, isLittleEndian);
  const readAddress = (offset: number): number =>
    is64Bit ? Number(view.getBigUint64(offset, isLittleEndian)) : readWord(offset);

  const tableOffset = readAddress(is64Bit ? 32 : 28);
  const entrySize = is64Bit ? 56 : 32;
  const entryCount = readHalf(is64Bit ? 56 : 44);
  const tableEnd = tableOffset + entrySize * entryCount;
  let interpreter: string | undefined;
  for (let entry = tableOffset; entry + entrySize <= Math.min(tableEnd, header.length); entry += entrySize) {
    if (readWord(entry) !== PT_INTERP) continue;
    const start = readAddress(entry + (is64Bit ? 8 : 4));
    interpreter = header.toString('utf8', start, header.indexOf(0, start)) || undefined;
  }
  const isTruncated = header.length < HEADER_SIZE && header.length < tableEnd;
  const hasTable = readHalf(is64Bit ? 54 : 42) === entrySize && entryCount > 0 && !isTruncated;
  return {
    machine: readHalf(18),
    isProgram: hasTable && [ET_EXEC, ET_DYN].includes(readHalf(16)),
    interpreter,
  };
}

const getNativeMachine = /* @__PURE__ */ memoize(
  () => parseElfHeader(openExecutable('/proc/self/exe', undefined))?.machine,
);

/**
 * Whether `execve` of the binary `file` returns ENOEXEC. glibc's `execvp`, which Node and bubblewrap call, would
 * then run the file as a shell script, so their callers have to know in advance.
 */
function isUnsupportedBinary(file: ExecutableFile): boolean {
  if (process.platform !== 'linux' || !isBinary(file)) return false;
  const elf = parseElfHeader(file);
  if (elf?.isProgram) {
    const nativeMachine = getNativeMachine() ?? elf.machine;
    if (elf.machine === nativeMachine || elf.machine === COMPATIBLE_MACHINES[nativeMachine]) return false;
  }
  const handlerNames = trySystemCall(() => fs.readdirSync(BINFMT_DIRECTORY)) ?? [];
  return !handlerNames.some((name) => matchesBinfmtHandler(name, file));
}

/** Whether the binfmt_misc entry `name`, such as an emulator's, matches the file's `path` or `header`. */
function matchesBinfmtHandler(name: string, { path, header }: ExecutableFile): boolean {
  const entry = trySystemCall(() => fs.readFileSync(`${BINFMT_DIRECTORY}/${name}`, 'utf8')) ?? '';
  if (!entry.startsWith('enabled')) return false;
  const getField = (key: string): string | undefined => new RegExp(`^${key} (.*)`, 'm').exec(entry)?.[1];
  const extension = getField('extension');
  if (extension !== undefined) return path.endsWith(extension);
  const magic = Buffer.from(getField('magic') ?? '', 'hex');
  const mask = Buffer.from(getField('mask') ?? '', 'hex');
  const offset = Number(getField('offset'));
  const matchesByte = (byte: number, index: number): boolean =>
    ((byte ^ (header[offset + index] ?? 0)) & (mask[index] ?? 0xff)) === 0;
  return magic.length > 0 && magic.every(matchesByte);
}

/** Throws what `execve` would for `file`, if it or its interpreter is an executable, unsupported binary. */
export function rejectUnsupportedBinary(file: string, directory: string | undefined): void {
  const chain = readInterpreterChain(file, directory);
  if (!isUnsupportedBinary(chain.at(-1)!)) return;
  for (const { path } of chain) fs.accessSync(path, fs.constants.X_OK);
  throw Object.assign(new Error('exec format error'), { code: 'ENOEXEC', errno: -ENOEXEC });
}
