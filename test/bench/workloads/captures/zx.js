import { $ } from 'zx';

let total = 0;
for (let n = 0; n < 1000; n++) total += (await $`/usr/bin/expr file-${n}`).stdout.trim().length;
console.log(total);
