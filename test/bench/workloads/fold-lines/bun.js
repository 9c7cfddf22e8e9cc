import { $ } from 'bun';

let total = 0;
for await (const line of $`cat ${process.argv[2]}`.lines()) total += line.length;
console.log(total);
