import { describe } from 'vitest';
import { testAccepted, testDiagnosticCodes } from './support.ts';

describe('Unit as text', () => {
  testDiagnosticCodes([
    ['let id = unit; rm $id', 'T0057'],
    ['let id = unit; echo "build/$id"', 'T0057'],
    ['echo "a!{if true { echo b }}"', 'T0057'],
    ['let job = [log: unit]; echo done > $job[log]', 'T0057'],
    ['let path = unit; from-string < $path', 'T0057'],
    ['let f = { |x| echo "$x"; return [$x, unit] }', 'T0057'],
  ]);
  testAccepted([
    'npm run unit > unit',
    'let id = unit; echo $id "!{str $id}"',
    'let id = unit; within [handlers: [rm: { |args| echo $args }]] { rm $id }',
    'let none = unit; let clean = { |id| if $[$id != $none] { rm "build/$id" } }',
  ]);
});

describe('an error record', () => {
  const literal = "[cmd: '', status: 0, message: '', line: 0, col: 0]";
  testAccepted([
    'try { git fetch } { |e| echo !{upper $e[stdout]} }',
    `let outcome = try { git fetch; return ${literal} } { |e| return $e }; echo $outcome[status]`,
    `let caught = try { fail [status: 1] } { |e| return $e }; let all = [$caught, ${literal}]`,
    `let caught = try { fail [status: 1] } { |e| return $e }; let all = [${literal}, $caught]`,
  ]);
  testDiagnosticCodes([
    ['let e = try { exit } { |e| $e }; let all = [$e, [status: 1]]', 'T0020'],
    ['let all = [[status: 1, stdout: text], [status: 1]]', 'T0020'],
  ]);
});

describe('kill-timeout', () => {
  testAccepted([
    'within [kill-timeout: 5] { sleep 1 }',
    'within [kill-timeout: 0.5] { sleep 1 }',
    'let run = { |seconds| within [kill-timeout: $seconds] { sleep 1 } }; run 1; run 0.5',
  ]);
  testDiagnosticCodes([['within [kill-timeout: 5s] { sleep 1 }', 'T0010']]);
});
