function runLoop(count) {
  let total = 0;
  for (let i = count; i > 0; i--) total = (total + i * 7) % 1000003;
  return total;
}
console.log(runLoop(30_000_000));
