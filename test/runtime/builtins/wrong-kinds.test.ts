import { expect, test } from 'vitest';
import { NETWORK } from '../../../runtime/builtins/network/declarations.ts';
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import { TERMINAL } from '../../../runtime/builtins/terminal/declarations.ts';
import { runRalc, createScratchDirectory } from '../../support/processes.ts';

/** These builtins would exit the program or wait for terminal input. */
const EXCLUDED_NAMES = ['exit', 'quit', 'ask', 'ask-confirmation', 'ask-choice', 'ask-password'];

const SAMPLES = [
  ...['unit', 'true', '2', '-9223372036854775808', '1.5', "'x'", '!{to-bytes [255] | from-bytes}'],
  ...['[2, 1]', '[[a], [b]]', '[unit, unit]', '[a: 1]', '[status: x]', '`just 1', '`more [head: 1, tail: 2]'],
  ...['{ return 1 }', '{ |x| return $x }', '{ |x y| return $y }', '!{spawn { return 1 }}'],
];

const PREAMBLE = `
let untyped = { |value| let [v: hidden = unit] = [v: $value]; return $hidden }
let samples = [${SAMPLES.map((sample) => `!{untyped ${sample}}`).join(', ')}]
let probe = { |name call|
  let outcome = try { str !{!$call} } { |error| return $error[message] } > /dev/null < /dev/null
  if !{re-match 'internal error|undefined|NaN|\\[object' $outcome} { echo $name $outcome }
}`;

function generateCalls({ name, parameters }) {
  const variables = parameters.map((_, index) => `x${index}`);
  const call = `probe '${name}' { let f = untyped $${name}; $f ${variables.map((x) => `$${x}`).join(' ')} }`;
  const loops = variables.reduce((body, x) => `for $samples { |${x}| ${body} }`, call);
  if (TERMINAL.builtins.includes(BUILTINS.get(name))) return `${loops} 2> /dev/null`;
  // A sample must not be resolved as a host name.
  return NETWORK.builtins.includes(BUILTINS.get(name)) ? `grant [net: false] { ${loops} }` : loops;
}

test('a builtin returns a value or raises an ordinary failure for arguments of any kind', async () => {
  const builtins = [...BUILTINS.values()].filter(
    ({ name, parameters }) => parameters.length > 0 && !EXCLUDED_NAMES.includes(name),
  );
  const program = [PREAMBLE, ...builtins.map(generateCalls), 'echo finished'].join('\n');
  const outcome = await runRalc(['run', 'main.ral'], {
    cwd: createScratchDirectory({ 'main.ral': program }),
  });
  expect(outcome).toMatchObject({ stdout: 'finished\n', stderr: '', status: 0 });
});
