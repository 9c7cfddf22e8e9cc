import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

const counts = new Map();
for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) {
  const path = line.split(' ')[6];
  counts.set(path, (counts.get(path) ?? 0) + 1);
}
for (const path of [...counts.keys()].sort()) console.log(path, counts.get(path));
