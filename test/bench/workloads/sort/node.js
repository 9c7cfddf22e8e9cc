const numbers = Array.from({ length: 1_000_000 }, (_, n) => (n * 7919) % 1000003);
console.log(
  numbers.toSorted((a, b) => a - b)[500_000],
  numbers.toSorted((a, b) => (a % 1000) - (b % 1000))[500_000],
);
