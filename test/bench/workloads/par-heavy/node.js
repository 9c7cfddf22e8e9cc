const computeFibonacci = (n) => (n < 2 ? n : computeFibonacci(n - 1) + computeFibonacci(n - 2));

function computeHash(count, state) {
  for (let i = count; i > 0; i--) state = (state * 31 + i) % 1000003;
  return state;
}

const results = Array.from({ length: 8 }, (_, seed) => computeFibonacci(31) + computeHash(3_000_000, seed));
console.log(results.reduce((total, result) => total + result, 0));
