const groups = new Map();
for (const n of Array.from({ length: 1_000_000 }, (_, n) => n)) {
  const key = `group-${n % 1000}`;
  const group = groups.get(key);
  if (group) group.push(n);
  else groups.set(key, [n]);
}
console.log(groups.size, groups.get('group-7').length);
