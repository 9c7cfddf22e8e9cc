import { constants } from 'node:os';
import { expect } from 'vitest';

/**
 * A ral program states its expected result in comments, each on a line of its own:
 *
 *     #> text        a line of standard output; together these lines are the complete output
 *     #2> text       standard error contains this; with none of these it must be empty
 *     #status 3      the exit status as a shell shows it, if not 0
 *     #args a b      the program's arguments
 *     #< text        a line of standard input
 *     #needs bwrap   skipped where this program is not installed
 */
export function readExpectations(source: string) {
  const readMarker = (marker: string) =>
    [...source.matchAll(new RegExp(`^ *${marker}(?: (.*))?$`, 'gm'))].map((match) => match[1] ?? '');
  const joinLines = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  return {
    stdout: joinLines(readMarker('#>')),
    stderr: readMarker('#2>'),
    status: Number(readMarker('#status')[0] ?? 0),
    args: readMarker('#args').flatMap((line) => line.split(' ')),
    input: joinLines(readMarker('#<')),
    needs: readMarker('#needs'),
  };
}

export function expectOutcome(actual, expected) {
  const status = actual.status ?? 128 + constants.signals[actual.signal];
  expect({ stdout: actual.stdout, status }, actual.stderr).toEqual({
    stdout: expected.stdout,
    status: expected.status,
  });
  if (expected.stderr.length === 0) expect(actual.stderr).toBe('');
  for (const text of expected.stderr) expect(actual.stderr).toContain(text);
}
