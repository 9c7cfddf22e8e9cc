import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

let total = 0;
for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) {
  const order = JSON.parse(line);
  if (order.paid) total += order.price;
}
console.log(total);
