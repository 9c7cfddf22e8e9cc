const visitors = Array.from({ length: 1_000_000 }, (_, n) => `user-${(n * 7919) % 100003}`);
console.log([...new Set(visitors)].length);
