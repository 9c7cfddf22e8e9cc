import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname } from 'node:path';

for (const file of readdirSync('tree')) {
  const [, year, number] = /^IMG_(\d{4})\d{4}_(\d+)$/.exec(basename(file, '.JPG'));
  const target = `tree/${year}/photo-${number}.jpg`;
  mkdirSync(dirname(target), { recursive: true });
  if (existsSync(target)) throw new Error(`${target} exists`);
  renameSync(`tree/${file}`, target);
  chmodSync(target, 0o644);
}
