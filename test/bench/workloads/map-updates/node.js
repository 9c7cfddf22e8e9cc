const table = new Map();
for (let n = 0; n < 200_000; n++) table.set(`key-${n}`, n);
console.log(table.size, table.get('key-1234'));
