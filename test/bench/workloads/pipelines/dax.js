import $ from 'dax';

let total = 0;
for (let n = 0; n < 300; n++)
  total += Number(await $`/usr/bin/expr file-${n} | /usr/bin/tr a-z A-Z | /usr/bin/wc -c`.text());
console.log(total);
