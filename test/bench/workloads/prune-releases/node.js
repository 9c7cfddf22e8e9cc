import { readdirSync, readlinkSync, rmSync } from 'node:fs';

for (const app of readdirSync('tree').map((name) => `tree/${name}`)) {
  const current = readlinkSync(`${app}/current`);
  for (const name of readdirSync(`${app}/releases`).reverse().slice(3)) {
    if (`releases/${name}` === current) continue;
    rmSync(`${app}/releases/${name}`, { recursive: true });
    rmSync(`${app}/logs/${name}.log`, { force: true });
    console.log(`removed ${app}/releases/${name}`);
  }
}
