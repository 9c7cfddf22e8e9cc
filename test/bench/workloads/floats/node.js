function sumLeibnizSeries(terms) {
  let total = 0;
  for (let i = 0, divisor = 1, sign = 1; i < terms; i++, divisor += 2, sign = -sign) total += sign / divisor;
  return total;
}
console.log(4 * sumLeibnizSeries(50_000_000));
