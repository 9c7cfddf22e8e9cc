import { readFileSync } from 'node:fs';
import { csvFormat, csvParse } from 'd3-dsv';

const paid = csvParse(readFileSync(process.argv[2], 'utf8')).filter((order) => order.paid === 'true');
process.stdout.write(`${csvFormat(paid.map(({ customer, id, note }) => ({ customer, id, note })))}\n`);
