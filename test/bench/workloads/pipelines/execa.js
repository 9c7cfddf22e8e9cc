import { execa } from 'execa';

let total = 0;
for (let n = 0; n < 300; n++)
  total += Number(
    (await execa`/usr/bin/expr file-${n}`.pipe`/usr/bin/tr a-z A-Z`.pipe`/usr/bin/wc -c`).stdout,
  );
console.log(total);
