import { readdirSync } from 'node:fs';
import $ from 'dax';

const files = readdirSync('tree/source').flatMap((directory) =>
  readdirSync(`tree/source/${directory}`).map((name) => `tree/source/${directory}/${name}`),
);
let total = 0;
for (const file of files) {
  const name = await $`basename ${file}`.text();
  const directory = await $`dirname ${file}`.text();
  const target = `tree/stage/${await $`basename ${directory}`.text()}`;
  await $`mkdir -p ${target}`;
  await $`cp ${file} ${`${target}/${name}`}`;
  total += Number(await $`wc -l < ${$.path(file)}`.text());
}
console.log(total);
