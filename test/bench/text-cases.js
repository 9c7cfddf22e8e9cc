/**
 * A case of the library benchmark that evaluates an expression over the Int `i` and the path `s`, once for each
 * `i` below `n`, and prints the total length of the results. `imports` precedes the JavaScript loop.
 */
export function createTextCase(name, ralExpression, nodeExpression, { size = 100_000, imports = '' } = {}) {
  return {
    name,
    size,
    ral: `echo !{fold { |total i|
      let s = "src/$i/index.ts"
      $[$total + !{length !{str !{${ralExpression}}}}]
    } 0 !{range 0 $n}}`,
    node: `${imports}
      let total = 0;
      for (let i = 0; i < n; i++) {
        const s = \`src/\${i}/index.ts\`;
        total += String(${nodeExpression}).length;
      }
      console.log(total);`,
  };
}
