import { readdirSync } from 'node:fs';
import $ from 'dax';

for (const file of readdirSync('tree').map((name) => `tree/${name}`)) {
  const name = await $`basename ${file}`.text();
  const [, year, number] = /^IMG_(\d{4})\d{4}_(\d+)\.JPG$/.exec(name);
  const target = `tree/${year}/photo-${number}.jpg`;
  const directory = await $`dirname ${target}`.text();
  await $`mkdir -p ${directory}`;
  await $`! test -e ${target}`;
  await $`mv ${file} ${target}`;
  await $`chmod 644 ${target}`;
}
