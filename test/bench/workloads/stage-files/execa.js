import { readdirSync } from 'node:fs';
import { $ } from 'execa';

const files = readdirSync('tree/source').flatMap((directory) =>
  readdirSync(`tree/source/${directory}`).map((name) => `tree/source/${directory}/${name}`),
);
let total = 0;
for (const file of files) {
  const name = (await $`basename ${file}`).stdout;
  const directory = (await $`dirname ${file}`).stdout;
  const target = `tree/stage/${(await $`basename ${directory}`).stdout}`;
  await $`mkdir -p ${target}`;
  await $`cp ${file} ${`${target}/${name}`}`;
  total += Number((await $({ inputFile: file })`wc -l`).stdout);
}
console.log(total);
