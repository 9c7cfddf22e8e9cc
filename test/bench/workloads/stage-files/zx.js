import { readdirSync } from 'node:fs';
import { $ } from 'zx';

const files = readdirSync('tree/source').flatMap((directory) =>
  readdirSync(`tree/source/${directory}`).map((name) => `tree/source/${directory}/${name}`),
);
let total = 0;
for (const file of files) {
  const name = (await $`basename ${file}`).stdout.trim();
  const directory = (await $`dirname ${file}`).stdout.trim();
  const target = `tree/stage/${(await $`basename ${directory}`).stdout.trim()}`;
  await $`mkdir -p ${target}`;
  await $`cp ${file} ${`${target}/${name}`}`;
  total += Number((await $`wc -l < ${file}`).stdout);
}
console.log(total);
