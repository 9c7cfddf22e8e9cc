const total = Array.from({ length: 1_000_000 }, (_, n) => n)
  .map((n) => n * 3)
  .filter((n) => n % 2 === 0)
  .reduce((sum, n) => sum + n, 0);
console.log(total);
