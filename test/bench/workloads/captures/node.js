import { execFileSync } from 'node:child_process';

let total = 0;
for (let n = 0; n < 1000; n++)
  total += execFileSync('/usr/bin/expr', [`file-${n}`], { encoding: 'utf8' }).trim().length;
console.log(total);
