import type { Chapter } from '../entry.ts';

export const TYPES: Chapter = {
  title: 'Types',
  entries: [
    {
      code: 'T0002',
      title: 'A record would have to contain itself',
      explanation:
        'A record type would have to be the type of one of its own fields, so no finite value has it. A list, ' +
        'a variant or a block can end the recursion.',
      invalidExample: ['let wrap = { |node| echo $node[name]; [$node, [name: root, child: $node]] }'],
      fixedExample: ['let wrap = { |node| echo $node[name]; [$node, [name: root, children: [$node]]] }'],
    },
    {
      code: 'T0003',
      title: 'Two types are nested too deeply to compare',
      explanation:
        'Types are compared to a depth of 512. The number of fields does not count. Store deeply nested data in a ' +
        'list or a recursive variant, whose type stays small.',
      invalidExample: [
        'let deep = { |x| return [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[$x]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]] }',
        'let deeper = { |x| deep !{deep !{deep !{deep $x}}} }',
        'let deepest = { |x| deeper !{deeper !{deeper !{deeper $x}}} }',
        'let both = [!{deepest 1}, !{deepest 2}]',
      ],
      fixedExample: [
        'let nest = { |depth x|',
        '  if $[$depth == 0] { return `leaf $x } else { return `inside !{nest $[$depth - 1] $x} }',
        '}',
        'let both = [!{nest 576 1}, !{nest 576 2}]',
      ],
    },
    {
      code: 'T0010',
      title: 'A value has the wrong type',
      explanation:
        'Two types that must agree do not: an argument and its parameter, the elements of a list, the ' +
        'operands of an operator, the arms of a branch, or a condition and Bool. There are no implicit ' +
        "conversions. A bare word that is a numeral is a number, and a command's output is a String.",
      invalidExample: ['let count = echo 41', 'echo $[$count + 1]'],
      fixedExample: ['let count = echo 41', 'echo $[!{int $count} + 1]'],
    },
    {
      code: 'T0011',
      title: 'A command has the wrong type',
      explanation:
        'A function has too many arguments, or too few where it must run; data appears where a command ' +
        "is expected; one arm returns a value while another's payload is its output; or a block returns the wrong " +
        'type of result.',
      invalidExample: ['let greet = { |name| echo "hello $name" }', 'greet Ada Lovelace'],
      fixedExample: ['let greet = { |name| echo "hello $name" }', "greet 'Ada Lovelace'"],
    },
    {
      code: 'T0020',
      title: 'A record lacks a field',
      explanation:
        'A field is read, or required by a pattern, that the record does not have. Records that must ' +
        'share a type must have the same fields.',
      invalidExample: ['let server = [host: localhost, port: 8080]', 'echo $server[prot]'],
      fixedExample: ['let server = [host: localhost, port: 8080]', 'echo $server[port]'],
    },
    {
      code: 'T0021',
      title: 'A record has a field that another lacks',
      explanation:
        'This is the converse of T0020: of two records or variants that must share a type, the ' +
        'one on the right of the comparison lacks a label. The message names the labels and the ' +
        'value.',
      invalidExample: ['let jobs = [[name: lint], [name: test, retries: 2]]'],
      fixedExample: ['let jobs = [[name: lint, retries: 0], [name: test, retries: 2]]'],
    },
    {
      code: 'T0030',
      title: 'A `case` does not match its variant',
      explanation:
        'A `case` needs one arm for each tag that its value can have. There is no catch-all arm. An arm ' +
        'for a tag that the value can never have is an error too.',
      invalidExample: [
        'let result = if $[1 < 2] { return `ok 1 } else { return `missing }',
        'case $result [`ok: { |n| echo $n }]',
      ],
      fixedExample: [
        'let result = if $[1 < 2] { return `ok 1 } else { return `missing }',
        'case $result [`ok: { |n| echo $n }, `missing: { |_| echo none }]',
      ],
    },
    {
      code: 'T0032',
      title: '`case` on something that is not a variant',
      explanation: '`case` matches on a tag, and never compares strings or numbers. Use `if` for those.',
      invalidExample: ["let mode = 'start'", 'case $mode [`start: { |_| echo starting }]'],
      fixedExample: ["let mode = 'start'", 'if !{equal $mode start} { echo starting }'],
    },
    {
      code: 'T0060',
      title: 'A block or a function is indexed',
      explanation:
        'A block has no fields until it has run. An index binds tighter than `!`, so `!$load[port]` ' +
        'forces a field of `$load`.',
      invalidExample: ['let load = { return [port: 8080] }', 'echo !$load[port]'],
      fixedExample: ['let load = { return [port: 8080] }', 'echo !{load}[port]'],
    },
    {
      code: 'T0061',
      title: 'A field is read from a value that has none',
      explanation: "Only records and maps have fields. A command's output is a String until it is decoded.",
      invalidExample: ['let package = echo \'{"name": "app"}\'', 'echo $package[name]'],
      fixedExample: ['let package = echo \'{"name": "app"}\' | from-json', 'echo $package[name]'],
    },
    {
      code: 'T0062',
      title: 'A value cannot be indexed with this key',
      explanation:
        'Lists take an Int and maps a String. A record takes a computed key only if all its fields ' +
        'have one type. Nothing else can be indexed, not even a String.',
      invalidExample: ["let line = 'alpha beta'", 'echo $line[0]'],
      fixedExample: ["let line = 'alpha beta'", 'echo !{words $line}[0]'],
    },
    {
      code: 'T0110',
      title: 'A type is too large',
      explanation:
        'Each use of a polymorphic name copies its type, so a few lines can build a type of ' +
        'exponential size. Checking stops when one has 50,000 polymorphic nodes, or is nested 1,000 ' +
        'deep, or when spreads have copied two million fields. Store repeated data in a list.',
      invalidExample: [
        'let a = [p: [], q: [], r: [], s: [], t: [], u: [], v: [], w: []]',
        'let b = [p: $a, q: $a, r: $a, s: $a, t: $a, u: $a, v: $a, w: $a]',
        'let c = [p: $b, q: $b, r: $b, s: $b, t: $b, u: $b, v: $b, w: $b]',
        'let d = [p: $c, q: $c, r: $c, s: $c, t: $c, u: $c, v: $c, w: $c]',
        'let e = [p: $d, q: $d, r: $d, s: $d, t: $d, u: $d, v: $d, w: $d]',
      ],
      fixedExample: [
        'let a = [[], [], [], [], [], [], [], []]',
        'let b = [$a, $a, $a, $a, $a, $a, $a, $a]',
        'let c = [$b, $b, $b, $b, $b, $b, $b, $b]',
        'let d = [$c, $c, $c, $c, $c, $c, $c, $c]',
        'let e = [$d, $d, $d, $d, $d, $d, $d, $d]',
      ],
    },
  ],
};
