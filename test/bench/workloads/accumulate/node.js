const items = [];
const indexes = new Map();
for (let n = 0; n < 200_000; n++) {
  const key = `key-${n}`;
  items.push(key);
  indexes.set(key, n);
}
console.log(items.length, items.at(-1), indexes.size, indexes.get('key-1234'));
