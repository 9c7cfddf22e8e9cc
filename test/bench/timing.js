import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const GNU_TIME = '/usr/bin/time';

export function getMedian(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export const getMedianRatio = (times, peerTimes) =>
  getMedian(times.map((time, round) => time / peerTimes[round]));

/** The processor time of this process's finished descendants, in clock ticks. Only Linux reports it. */
function readChildTicks() {
  if (process.platform !== 'linux') return NaN;
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return Number(fields[13]) + Number(fields[14]);
}

/** Runs a whole process, which must succeed. */
export function timeCommand([program, ...args], options = {}) {
  const start = performance.now();
  const { stdout, stderr, status, signal, error } = spawnSync(program, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: 120_000,
    maxBuffer: Infinity,
    ...options,
  });
  const milliseconds = performance.now() - start;
  if (error) throw error;
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ')} ended with ${status ?? signal}\n${stderr}`);
  return { milliseconds, stdout };
}

function resetTree(path, createTree) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path);
  createTree(path);
}

/** A checksum of the names, types, modes and contents under `path`. */
function hashTree(path) {
  const script = "{ find . -printf '%p %y %m\\n'; find . -type f -exec cksum {} +; } | sort | cksum";
  return timeCommand(['sh', '-c', script], { cwd: path }).stdout;
}

/**
 * Times the implementations alternately in each round, so that noise affects all of them.
 * Peak memory is read in the first round only, and only where GNU time is installed.
 */
export function timeImplementations(implementations, { rounds, bulkOutput, createTree, directory }) {
  const results = implementations.map((implementation) => ({
    ...implementation,
    times: [],
    processorTimes: [],
  }));
  const memoryFile = join(directory, 'peak-memory');
  const pipe = bulkOutput ? ['bash', '-o', 'pipefail', '-c', '"$@" | cksum', 'bash'] : [];
  const treePath = join(directory, 'tree');
  let first;
  for (let round = 0; round < rounds; round++) {
    const metered = round === 0 && process.platform === 'linux' && existsSync(GNU_TIME);
    const meter = metered ? [GNU_TIME, '--format=%M', `--output=${memoryFile}`] : [];
    for (const result of round % 2 === 0 ? results : results.toReversed()) {
      result.beforeRound?.();
      if (createTree) resetTree(treePath, createTree);
      const ticks = readChildTicks();
      const { milliseconds, stdout: output } = timeCommand([...pipe, ...meter, ...result.command], {
        cwd: directory,
      });
      result.processorTimes.push(readChildTicks() - ticks);
      const stdout = createTree ? `${output}${hashTree(treePath)}` : output;
      first ??= { name: result.name, stdout };
      if (stdout !== first.stdout) {
        const printed = ({ name, stdout }) => `${name} printed ${JSON.stringify(stdout.slice(0, 200))}`;
        throw new Error(`${printed(first)}, but ${printed({ name: result.name, stdout })}`);
      }
      result.times.push(milliseconds);
      if (metered) result.megabytes = Number(readFileSync(memoryFile, 'utf8')) / 1024;
    }
  }
  return results;
}
