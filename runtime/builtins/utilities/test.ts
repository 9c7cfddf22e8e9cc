import type { BigIntStats, Stats } from 'node:fs';
import { fs } from '../../os/descriptors.ts';
import { formatFileIdentity, readIdentityStats } from '../../os/file-identity.ts';
import { hasAccess } from '../../os/file-status.ts';
import type { Call } from './call.ts';
import { TEST } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { readEntryStats, readTargetStats, resolveOperand } from './files.ts';

const FILE_TESTS: Readonly<Record<string, (stats: Stats, path: string) => boolean>> = {
  '-e': () => true,
  '-f': (stats) => stats.isFile(),
  '-d': (stats) => stats.isDirectory(),
  '-p': (stats) => stats.isFIFO(),
  '-S': (stats) => stats.isSocket(),
  '-b': (stats) => stats.isBlockDevice(),
  '-c': (stats) => stats.isCharacterDevice(),
  '-s': (stats) => stats.size > 0,
  '-u': (stats) => (stats.mode & 0o4000) !== 0,
  '-g': (stats) => (stats.mode & 0o2000) !== 0,
  '-k': (stats) => (stats.mode & 0o1000) !== 0,
  '-r': (_, path) => hasEffectiveAccess(path, fs.constants.R_OK),
  '-w': (_, path) => hasEffectiveAccess(path, fs.constants.W_OK),
  '-x': (_, path) => hasEffectiveAccess(path, fs.constants.X_OK),
};

const INTEGER_COMPARISONS: Readonly<Record<string, (left: bigint, right: bigint) => boolean>> = {
  '-eq': (left, right) => left === right,
  '-ne': (left, right) => left !== right,
  '-lt': (left, right) => left < right,
  '-le': (left, right) => left <= right,
  '-gt': (left, right) => left > right,
  '-ge': (left, right) => left >= right,
};

type FileComparison = (left: BigIntStats | undefined, right: BigIntStats | undefined) => boolean;

const isNewer: FileComparison = (left, right) => !!left && (!right || left.mtimeNs > right.mtimeNs);

const FILE_COMPARISONS: Readonly<Record<string, FileComparison>> = {
  '-nt': isNewer,
  '-ot': (left, right) => isNewer(right, left),
  '-ef': (left, right) => !!left && !!right && formatFileIdentity(left) === formatFileIdentity(right),
};

export const getTestUtility = /* @__PURE__ */ defineUtility(TEST, (call) =>
  evaluateExpression(call, call.operands) ? 0 : 1,
);

/** POSIX's rules, which depend on the number of operands. */
function evaluateExpression(call: Call, operands: readonly string[]): boolean {
  const [first = '', second = '', third = ''] = operands;
  if (operands.length <= 1) return first !== '';
  if (operands.length > 4) decline();
  const result = operands.length === 3 ? evaluateBinary(call, first, second, third) : undefined;
  if (result !== undefined) return result;
  if (first === '!') return !evaluateExpression(call, operands.slice(1));
  return operands.length === 2 ? evaluateUnary(call, first, second) : decline();
}

function evaluateUnary(call: Call, operator: string, operand: string): boolean {
  if (operator === '-n' || operator === '-z') return (operand === '') === (operator === '-z');
  const path = resolveOperand(call, operand);
  if (operator === '-L' || operator === '-h') return readEntryStats(path)?.isSymbolicLink() === true;
  if (!Object.hasOwn(FILE_TESTS, operator)) decline();
  const stats = readTargetStats(path);
  return stats !== undefined && FILE_TESTS[operator]!(stats, path);
}

/** Returns undefined if `operator` is not a binary operator. */
function evaluateBinary(call: Call, left: string, operator: string, right: string): boolean | undefined {
  if (operator === '=' || operator === '==' || operator === '!=')
    return (left === right) === (operator !== '!=');
  if (Object.hasOwn(INTEGER_COMPARISONS, operator))
    return INTEGER_COMPARISONS[operator]!(parseInteger(left), parseInteger(right));
  if (Object.hasOwn(FILE_COMPARISONS, operator))
    return FILE_COMPARISONS[operator]!(readExactStats(call, left), readExactStats(call, right));
  return ['-a', '-o', '<', '>'].includes(operator) ? decline() : undefined;
}

function parseInteger(text: string): bigint {
  return /^[-+]?\d+$/.test(text) ? BigInt(text) : decline();
}

function readExactStats(call: Call, operand: string): BigIntStats | undefined {
  // GNU reads `-l STRING` as an operand of its own.
  const path = operand === '-l' ? decline() : resolveOperand(call, operand);
  return readTargetStats(path) && readIdentityStats(path);
}

/** `access(2)` checks the real IDs, and `test` the effective ones. */
function hasEffectiveAccess(path: string, mode: number): boolean {
  if (process.getuid!() !== process.geteuid!() || process.getgid!() !== process.getegid!()) decline();
  return hasAccess(path, mode);
}
