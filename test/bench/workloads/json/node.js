import { readFileSync } from 'node:fs';

const paid = JSON.parse(readFileSync(process.argv[2], 'utf8')).filter((order) => order.paid);
process.stdout.write(
  JSON.stringify(paid.map(({ address, id, price }) => ({ city: address.city, id, price }))),
);
