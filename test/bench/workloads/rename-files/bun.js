import { readdirSync } from 'node:fs';
import { $ } from 'bun';

for (const file of readdirSync('tree').map((name) => `tree/${name}`)) {
  const name = (await $`basename ${file}`.text()).trim();
  const [, year, number] = /^IMG_(\d{4})\d{4}_(\d+)\.JPG$/.exec(name);
  const target = `tree/${year}/photo-${number}.jpg`;
  const directory = (await $`dirname ${target}`.text()).trim();
  await $`mkdir -p ${directory}`;
  await $`[[ -f ${target} ]] && exit 1 || true`;
  await $`mv ${file} ${target}`;
  await $`chmod 644 ${target}`;
}
