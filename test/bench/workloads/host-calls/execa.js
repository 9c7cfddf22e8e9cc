import { execa } from 'execa';

let total = 0;
for (let n = 0; n < 1000; n++) total += (await execa`/usr/bin/expr file-${n}`).stdout.length;
console.log(total);
