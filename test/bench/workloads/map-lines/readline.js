import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { printUpperCase } from './print.js';

await printUpperCase(createInterface({ input: createReadStream(process.argv[2]) }));
