import { createTextCase } from '../text-cases.js';

const createSearchCase = (name, method, operator) => ({
  name,
  size: 300_000,
  ral: `echo !{${name} { |i| $[$i ${operator} 0] } !{range 0 $n}}`,
  node: `console.log(Array.from({ length: n }, (_, i) => i).${method}((i) => i ${operator} 0));`,
});

export default [
  createTextCase('max', 'max $i 5000', 'Math.max(i, 5000)'),
  createTextCase('min', 'min $i 5000', 'Math.min(i, 5000)'),
  createSearchCase('any', 'some', '<'),
  createSearchCase('all', 'every', '>='),
];
