import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatDuration, formatHeader, formatRow } from '../table.js';
import { timeCommand } from '../timing.js';
import { RALC } from '../workspace.js';

/** Ten times the work costs ten times as much when linear, a little more when sorting, and 100 when quadratic. */
const MAX_GROWTH = 25;
/** A smaller difference between two processes is noise. */
const RESOLUTION_MS = 20;
const TIMEOUT_MS = 20_000;

/** A case gets the definitions that it mentions, latest first, so that one may use those above it. */
const DEFINITIONS = {
  ints: 'map { |i| $[$i * 7919 % 1000003] } !{range 0 $n}',
  names: 'map { |i| "name-$i" } $ints',
  text: 'intercalate "\\n" !{map { |name| "  é $name" } $names}',
  table: 'fold { |m name| [...$m, $name: $name] } [:] $names',
  rows: 'map { |name| [id: $name, note: "a, b"] } $names',
  stream: 'to-string $text | from-lines',
};

/** Each line of cases.txt is a name, a size and a program over `$n`. */
function readCases() {
  const lines = readFileSync(new URL('cases.txt', import.meta.url), 'utf8').matchAll(
    /^(\S+) +(\d+) +(.+)$/gm,
  );
  return [...lines].map(([, name, size, code]) => ({ name, size: Number(size), code }));
}

function createProgram(code) {
  const defined = Object.entries(DEFINITIONS).reduceRight(
    (program, [name, value]) =>
      program.includes(`$${name}`) ? `let ${name} = ${value}\n${program}` : program,
    code,
  );
  return `let n = int $ARGS[0]\n${defined}\nreturn unit\n`;
}

function measureCase({ name, size, code }, cwd) {
  const script = join(cwd, `${name}.ral`);
  writeFileSync(script, createProgram(code));
  const options = { cwd, timeout: TIMEOUT_MS, stdio: ['ignore', 'ignore', 'pipe'] };
  const timeAtSize = (n) => timeCommand([...RALC, 'run', script, String(n)], options).milliseconds;
  // The first run fills the compile cache.
  const overhead = Math.min(timeAtSize(1), timeAtSize(1));
  const [small, large] = [size, size * 10].map((n) => Math.max(timeAtSize(n) - overhead, 0));
  return { small, large, growth: large / Math.max(small, RESOLUTION_MS) };
}

/** Times each form and builtin at one size and at ten times that size. */
export function checkScaling(names, workspace) {
  console.log(`Growth past ${MAX_GROWTH}x is in bold.\n`);
  console.log(formatHeader(['Case', 'Size', 'Time', 'At ten times the size', 'Growth']));
  for (const each of readCases().filter(({ name }) => names.length === 0 || names.includes(name))) {
    try {
      const { small, large, growth } = measureCase(each, workspace);
      const formatted = `${growth.toFixed(1)}x`;
      const growthCell = growth > MAX_GROWTH ? `**${formatted}**` : formatted;
      console.log(
        formatRow([each.name, each.size, formatDuration(small), formatDuration(large), growthCell]),
      );
      if (growth > MAX_GROWTH) process.exitCode = 1;
    } catch (error) {
      console.log(
        formatRow([
          each.name,
          each.size,
          '',
          '',
          error.code === 'ETIMEDOUT' ? '**timed out**' : '**failed**',
        ]),
      );
      console.error(error.message);
      process.exitCode = 1;
    }
  }
}
