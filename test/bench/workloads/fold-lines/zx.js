import { $ } from 'zx';

let total = 0;
for await (const line of $`cat ${process.argv[2]}`) total += line.length;
console.log(total);
