import { readdirSync } from 'node:fs';
import { $ } from 'execa';

for (const app of readdirSync('tree')
  .sort()
  .map((name) => `tree/${name}`)) {
  const current = (await $`readlink ${`${app}/current`}`).stdout;
  const releases = readdirSync(`${app}/releases`)
    .sort()
    .map((name) => `${app}/releases/${name}`);
  for (const release of releases.reverse().slice(3)) {
    const name = (await $`basename ${release}`).stdout;
    if (`releases/${name}` === current) continue;
    await $`rm -r ${release}`;
    await $`rm -f ${`${app}/logs/${name}.log`}`;
    console.log(`removed ${release}`);
  }
}
