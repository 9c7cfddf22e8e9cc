// The prompts wait for the user, so they have no benchmark.
export default [
  {
    name: 'warn',
    size: 20_000,
    ral: 'for !{range 0 $n} { |i| warn "item $i" } 2> log; echo !{file-info log}[size]',
    node: `
      import fs from 'node:fs';
      const log = fs.openSync('log', 'w');
      for (let i = 0; i < n; i++) fs.writeSync(log, \`item \${i}\\n\`);
      console.log(fs.fstatSync(log).size);`,
  },
  {
    name: 'with-spinner',
    size: 10_000,
    ral: 'for !{range 0 $n} { |i| with-spinner "item $i" { return $i } } 2> log; echo !{file-info log}[size]',
    node: `
      import fs from 'node:fs';
      const log = fs.openSync('log', 'w');
      for (let i = 0; i < n; i++) {
        fs.writeSync(log, \`item \${i}...\\n\`);
        fs.writeSync(log, \`item \${i}: done\\n\`);
      }
      console.log(fs.fstatSync(log).size);`,
  },
];
