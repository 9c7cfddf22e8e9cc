import { readdirSync } from 'node:fs';
import { $ } from 'execa';

for (const file of readdirSync('tree')
  .sort()
  .map((name) => `tree/${name}`)) {
  const title = (await $`head -n 1 ${file}`).stdout;
  const count = (await $({ inputFile: file })`wc -l`).stdout;
  const name = (await $`basename ${file}`).stdout;
  await $({ stdout: { file: 'tree/report', append: true } })`echo ${`${name}: ${title} (${count} lines)`}`;
  await $({ stdout: { file: 'tree/report', append: true } })`tail -n 2 ${file}`;
}
const report = (await $`cat tree/report`).stdout;
console.log(report);
