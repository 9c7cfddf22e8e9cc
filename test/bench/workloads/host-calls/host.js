import { getName } from './main.mjs';

let total = 0;
for (let n = 0; n < 1000; n++) total += (await getName(n)).length;
console.log(total);
