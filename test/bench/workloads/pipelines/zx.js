import { $ } from 'zx';

let total = 0;
for (let n = 0; n < 300; n++) total += Number((await $`expr file-${n} | tr a-z A-Z | wc -c`).stdout);
console.log(total);
