import { appendFileSync, readdirSync, readFileSync } from 'node:fs';

for (const name of readdirSync('tree')) {
  const lines = readFileSync(`tree/${name}`, 'utf8').split('\n').slice(0, -1);
  appendFileSync('tree/report', `${name}: ${lines[0]} (${lines.length} lines)\n`);
  appendFileSync('tree/report', `${lines.slice(-2).join('\n')}\n`);
}
process.stdout.write(readFileSync('tree/report'));
