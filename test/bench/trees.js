/** The directory trees on which the chores work. Each function fills the empty directory `root`. */
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const padNumber = (number, width) => String(number).padStart(width, '0');
const generateLines = (count, label) =>
  Array.from({ length: count }, (_, index) => `${label}, line ${index}\n`).join('');

function writeTreeFile(root, path, text, mode) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text, { mode });
}

export function createReleaseTree(root) {
  for (let app = 0; app < 100; app++) {
    const directory = `app-${padNumber(app, 3)}`;
    for (let release = 0; release < 9; release++) {
      const name = `2026-0${release + 1}-15`;
      for (const file of ['server.js', 'config.json', 'public/index.html', 'public/site.css'])
        writeTreeFile(root, `${directory}/releases/${name}/${file}`, generateLines(20, file));
      writeTreeFile(root, `${directory}/logs/${name}.log`, generateLines(10, name));
    }
    symlinkSync(`releases/2026-0${9 - (app % 5)}-15`, join(root, directory, 'current'));
  }
}

export function createPhotoTree(root) {
  for (let photo = 0; photo < 600; photo++) {
    const name = `IMG_${2015 + (photo % 12)}0${1 + (photo % 9)}15_${padNumber(photo, 4)}.JPG`;
    writeTreeFile(root, name, generateLines(100, name), 0o600);
  }
}

export function createResultTree(root) {
  for (let suite = 0; suite < 500; suite++)
    writeTreeFile(
      root,
      `suite-${padNumber(suite, 3)}.txt`,
      generateLines(5 + (suite % 60), `suite ${suite}`),
    );
}

export function createSourceTree(root) {
  for (let file = 0; file < 400; file++) {
    const path = `source/package-${padNumber(file % 20, 2)}/module-${padNumber(file, 3)}.js`;
    writeTreeFile(root, path, generateLines(20 + (file % 80), `module ${file}`));
  }
}
