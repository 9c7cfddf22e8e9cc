import { readdirSync } from 'node:fs';
import { $ } from 'bun';

for (const file of readdirSync('tree')
  .sort()
  .map((name) => `tree/${name}`)) {
  const title = (await $`head -n 1 ${file}`.text()).trim();
  const count = (await $`wc -l < ${file}`.text()).trim();
  const name = (await $`basename ${file}`.text()).trim();
  await $`echo ${`${name}: ${title} (${count} lines)`} >> tree/report`;
  await $`tail -n 2 ${file} >> tree/report`;
}
const report = (await $`cat tree/report`.text()).trim();
console.log(report);
