import { readdirSync } from 'node:fs';
import $ from 'dax';

for (const file of readdirSync('tree')
  .sort()
  .map((name) => `tree/${name}`)) {
  const title = await $`head -n 1 ${file}`.text();
  const count = await $`wc -l < ${$.path(file)}`.text();
  const name = await $`basename ${file}`.text();
  await $`echo ${`${name}: ${title} (${count} lines)`} >> tree/report`;
  await $`tail -n 2 ${file} >> tree/report`;
}
const report = await $`cat tree/report`.text();
console.log(report);
