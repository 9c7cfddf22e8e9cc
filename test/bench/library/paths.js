import { createTextCase } from '../text-cases.js';

const imports = `import fs from 'node:fs';
  import os from 'node:os';
  import path from 'node:path';
  const isExecutable = (file) => {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  };
  const withTempDir = (action) => {
    const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));
    try { return action(directory); } finally { fs.rmSync(directory, { recursive: true }); }
  };
  const withTempFile = (action) => {
    const file = path.join(os.tmpdir(), crypto.randomUUID());
    fs.writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
    try { return action(file); } finally { fs.rmSync(file); }
  };`;

export default [
  ['join-path', "join-path ['out', $s]", "path.join('out', s)"],
  ['get-basename', 'get-basename $s', 'path.basename(s)'],
  ['get-dirname', 'get-dirname $s', 'path.dirname(s)'],
  ['get-extension', 'get-extension $s', 'path.extname(s)'],
  ['get-relative-path', "get-relative-path 'src/lib' $s", "path.relative('src/lib', s)", 10_000],
  ['expand-home', 'let p = "~/$s"; expand-home $p', '`~/${s}`.replace(/^~/, os.homedir())'],
  ['is-executable', "is-executable '/bin/sh'", "isExecutable('/bin/sh')", 5000],
  [
    'find-command',
    "equal !{find-command 'sh'} `none",
    "!process.env.PATH.split(':').some((entry) => isExecutable(`${entry}/sh`))",
    1000,
  ],
  ['with-temp-dir', 'with-temp-dir $is-dir', 'withTempDir(fs.existsSync)', 300],
  ['with-temp-file', 'with-temp-file $is-file', 'withTempFile(fs.existsSync)', 300],
].map(([name, ral, node, size]) => createTextCase(name, ral, node, { size, imports }));
