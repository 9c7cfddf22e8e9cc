const IMPORT_SPAWN = "const { spawnSync } = process.getBuiltinModule('node:child_process');";

export default [
  {
    name: 'run-command',
    size: 50,
    ral: "let argv = ['/bin/true']; for !{range 0 $n} { |_| run-command $argv }; echo $n",
    node: `${IMPORT_SPAWN} for (let i = 0; i < n; i++) spawnSync('/bin/true', { stdio: 'inherit' }); console.log(n);`,
  },
  {
    name: 'capture-result',
    size: 50,
    ral: 'echo !{fold { |total _| $[$total + !{length !{capture-result { /bin/echo a }}[stdout]}] } 0 !{range 0 $n}}',
    node: `${IMPORT_SPAWN} let total = 0;
      for (let i = 0; i < n; i++) total += spawnSync('/bin/echo', ['a'], { encoding: 'utf8' }).stdout.trimEnd().length;
      console.log(total);`,
  },
  {
    name: 'exec',
    size: 2000,
    ral: 'exec /bin/true ...!{range 0 $n}',
    node: `${IMPORT_SPAWN} spawnSync('/bin/true', Array.from({ length: n }, (_, i) => String(i)), { stdio: 'inherit' });`,
  },
  ...[
    ['with-timeout', 'with-timeout 60 { return unit }'],
    ['wait-until', 'wait-until 60 { return true }'],
  ].map(([name, call]) => ({
    name,
    size: 2000,
    ral: `for !{range 0 $n} { |_| ${call} }; echo $n`,
    node: `const { setTimeout } = process.getBuiltinModule('node:timers/promises');
      (async () => {
        for (let i = 0; i < n; i++) {
          const controller = new AbortController();
          await Promise.race([setTimeout(60_000, null, { signal: controller.signal }), true]);
          controller.abort();
        }
        console.log(n);
      })();`,
  })),
  {
    name: 'retry-with-backoff',
    size: 100,
    ral: "attempt { retry-with-backoff $n 0 { fail 'down' } }; echo $n",
    node: `const { setTimeout } = process.getBuiltinModule('node:timers/promises');
      (async () => {
        for (let i = 1; i < n; i++) await setTimeout(0);
        console.log(n);
      })();`,
  },
  {
    name: 'mask-secret',
    size: 20_000,
    ral: 'for !{range 0 $n} { |i| mask-secret "secret-$i" }; echo $n',
    node: 'const secrets = new Set(); for (let i = 0; i < n; i++) secrets.add(`secret-${i}`); console.log(n);',
  },
];
