import { expect, test } from 'vitest';
import { executeProcess, RALC } from '../../../support/processes.ts';

/** Runs `script` on 120 MB of copies of `line`, with a heap that cannot contain them all. */
async function runWithSmallHeap(script: string, line: string) {
  const pipeline =
    'yes "$LINE" | head -n "$COUNT" | "$NODE" --max-old-space-size=48 -- "$RALC" run -c "$SCRIPT"';
  const env = { LINE: line, COUNT: `${120e6 / line.length}`, NODE: process.execPath, RALC, SCRIPT: script };
  return executeProcess('sh', ['-c', pipeline], { env });
}

test('fold-lines retains only the lines that it keeps', async () => {
  const outcome = await runWithSmallHeap(
    `let keep = { |state line|
       let kept = if $[$state[count] % 500 == 0] { [...$state[kept], $line] } else { $state[kept] }
       return [count: $[$state[count] + 1], kept: $kept]
     }
     let state = fold-lines $keep [count: 0, kept: []]
     echo !{length $state[kept]}`,
    'x'.repeat(100),
  );
  expect(outcome).toMatchObject({ stdout: '2400\n', status: 0 });
});

test.each([
  "re-find-match 'id-\\d+' $line",
  "last !{re-split ' ' $line}",
  'last !{words $line}',
  "re-replace '^x+ ' '' $line",
  'slice $line 19977 23',
])('the result of `%s` does not retain its line', async (expression) => {
  const outcome = await runWithSmallHeap(
    `let kept = fold-lines { |kept line| [...$kept, !{${expression}}] } []; echo !{length $kept} !{last $kept}`,
    `${'x'.repeat(19_976)} id-01234567890123456789`,
  );
  expect(outcome).toMatchObject({ stdout: '6000 id-01234567890123456789\n', status: 0 });
});

test('from-jsonl keeps its input out of the heap, and its stream can be traversed again', async () => {
  const outcome = await runWithSmallHeap(
    `let items = from-jsonl
     let count = { stream-fold { |total item| $[$total + $item[count]] } 0 $items }
     echo !$count !$count`,
    `{"count": 1, "text": "${'x'.repeat(976)}"}`,
  );
  expect(outcome).toMatchObject({ stdout: '120000 120000\n', status: 0 });
});

test('a loop does not retain the text of `<<`', async () => {
  const outcome = await runWithSmallHeap(
    'echo !{fold-lines { |total line| $[$total + !{length !{from-json << $line}}] } 0 < /dev/stdin}',
    `"${'x'.repeat(3998)}"`,
  );
  expect(outcome).toMatchObject({ stdout: '119940000\n', status: 0 });
});
