const items = Array.from({ length: 200_000 }, (_, n) => n);
let total = 0;
for (const item of items) total += item;
console.log(total);
