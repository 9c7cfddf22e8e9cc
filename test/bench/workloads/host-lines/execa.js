import { execa } from 'execa';

let [lineCount, characterCount] = [0, 0];
// Without `buffer: false`, execa also collects the whole output.
for await (const line of execa({ buffer: false })`/bin/cat ${process.argv[2]}`) {
  lineCount++;
  characterCount += line.length;
}
console.log(lineCount, characterCount);
