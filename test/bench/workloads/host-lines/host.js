import { readLog } from './main.mjs';

let [lineCount, characterCount] = [0, 0];
for await (const line of readLog.lines(process.argv[2])) {
  lineCount++;
  characterCount += line.length;
}
console.log(lineCount, characterCount);
