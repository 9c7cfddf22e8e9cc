import { $ } from 'bun';

let total = 0;
for (let n = 0; n < 1000; n++) total += (await $`/usr/bin/expr file-${n}`.text()).trim().length;
console.log(total);
