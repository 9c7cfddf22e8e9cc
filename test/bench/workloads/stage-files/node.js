import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';

const files = readdirSync('tree/source').flatMap((directory) =>
  readdirSync(`tree/source/${directory}`).map((name) => `tree/source/${directory}/${name}`),
);
let total = 0;
for (const file of files) {
  const target = `tree/stage/${basename(dirname(file))}`;
  mkdirSync(target, { recursive: true });
  copyFileSync(file, `${target}/${basename(file)}`);
  total += readFileSync(file, 'utf8').split('\n').length - 1;
}
console.log(total);
