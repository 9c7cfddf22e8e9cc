import { readdirSync } from 'node:fs';
import { $ } from 'zx';

for (const file of readdirSync('tree').map((name) => `tree/${name}`)) {
  const name = (await $`basename ${file}`).stdout.trim();
  const [, year, number] = /^IMG_(\d{4})\d{4}_(\d+)\.JPG$/.exec(name);
  const target = `tree/${year}/photo-${number}.jpg`;
  const directory = (await $`dirname ${target}`).stdout.trim();
  await $`mkdir -p ${directory}`;
  await $`test ! -e ${target}`;
  await $`mv ${file} ${target}`;
  await $`chmod 644 ${target}`;
}
