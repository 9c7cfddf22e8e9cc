import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createScratchDirectory } from '../../support/processes.ts';
import { PROCESS_FORMS } from './process-forms.ts';
import { compileModule, createYieldingRuntime, runSource, type SourceOptions } from './harness.ts';
import { createPrograms } from './programs.ts';

const UNSPECIALIZED: SourceOptions = { specialize: false };

/**
 * Runs `program` with the empty `directory` as `$ARGS[0]`, then reads and removes the files that it
 * wrote.
 */
async function runInDirectory(program: string, directory: string, options: SourceOptions) {
  const runtimeModule = options === UNSPECIALIZED ? undefined : createYieldingRuntime();
  const result = await runSource(program, options, { runtimeModule, args: [directory] });
  const files: Record<string, string> = {};
  for (const name of readdirSync(directory)) {
    files[name] = readFileSync(join(directory, name), 'utf8');
    rmSync(join(directory, name));
  }
  return { ...result, files };
}

/** Asserts that each program has one result in all three compilation modes, and returns the results. */
async function compareModes(programs: fc.Arbitrary<string>, defaultRunCount: number) {
  const directory = createScratchDirectory();
  const results: Awaited<ReturnType<typeof runInDirectory>>[] = [];
  const property = fc.asyncProperty(programs, async (program) => {
    const expected = await runInDirectory(program, directory, UNSPECIALIZED);
    results.push(expected);
    expect(`${expected.message ?? ''} ${expected.output}`).not.toMatch(
      /internal error|undefined|NaN|\[object/,
    );
    expect(await runInDirectory(program, directory, {})).toEqual(expected);
    // A library evaluates its pure bindings first, so only a run without a failure must be equal.
    if (expected.message === undefined)
      expect(await runInDirectory(program, directory, { target: 'library' })).toEqual(expected);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: Number(process.env.RALC_TEST_RUNS ?? defaultRunCount),
    endOnFailure: true,
    includeErrorInReport: true,
  });
  return results;
}

test('the reference mode disables the specializations', () => {
  const program =
    'let halve = { |n x| if $[$n == 0] { $x } else { halve $[$n - 1] $[$x * 0.5] } }\nhalve 3 1.0';
  expect(compileModule(program).code).toContain('Number.isFinite');
  expect(compileModule(program, UNSPECIALIZED).code).not.toContain('Number.isFinite');
});

test('specialization preserves the result of a program', async () => {
  await compareModes(createPrograms({ usesProcesses: false }), 200);
});

test('specialization preserves the result of commands, captures, pipelines, redirects and failures', async () => {
  const results = await compareModes(createPrograms({ usesProcesses: true }), 70);

  const output = results.map((result) => result.output + Object.values(result.files).join('')).join('');
  expect(Object.keys(PROCESS_FORMS).filter((name) => !output.includes(`<${name}>`))).toEqual([]);
  expect(results.some(({ files }) => Object.keys(files).length > 0)).toBe(true);
  // Some failures of commands are caught and printed, and others end the program.
  expect(output).toContain('exited with status');
  expect(results.some(({ message }) => message?.includes('exited with status'))).toBe(true);
  expect(results.some(({ message }) => message === undefined)).toBe(true);
});
