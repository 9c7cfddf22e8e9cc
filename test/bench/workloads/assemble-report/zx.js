import { readdirSync } from 'node:fs';
import { $ } from 'zx';

for (const file of readdirSync('tree')
  .sort()
  .map((name) => `tree/${name}`)) {
  const title = (await $`head -n 1 ${file}`).stdout.trim();
  const count = (await $`wc -l < ${file}`).stdout.trim();
  const name = (await $`basename ${file}`).stdout.trim();
  await $`echo ${`${name}: ${title} (${count} lines)`} >> tree/report`;
  await $`tail -n 2 ${file} >> tree/report`;
}
const report = (await $`cat tree/report`).stdout.trim();
console.log(report);
