import type { Topic } from '../builtin.ts';

export const INPUT: Topic = {
  title: 'Arguments and variables',
  builtins: [
    {
      name: 'from-args',
      parameters: [],
      type: 'a',
      summary: '`$ARGS`, parsed as the record that its `let` is annotated with.',
      details:
        'Fields without a default are positional, and a last list takes the rest. The others are options. `--help` prints the `##` comments and exits 0; a usage error exits 2. See [Command lines](input.md#command-lines).',
      example: [
        'let options: [files: [String], jobs: Int = 4, dry-run: Bool = false] = from-args',
        'echo $options[jobs] $options[dry-run]',
        '#> 4 false',
      ],
      implementation: 'rejectUnannotatedCall',
      withAnnotation: 'fromArgsAs',
      requiresAnnotation: true,
      textForm: 'arguments',
      effect: 'writes',
      strict: true,
      overridable: true,
      requiredFeatures: ['exit'],
      traits: { isShellIndependent: true, unrepeatableReason: 'reads $ARGS' },
    },
    {
      name: 'from-env',
      parameters: [],
      type: 'a',
      summary: 'The environment variables that the annotation of its `let` names, as a record.',
      details:
        'Converts each to its Int, Float or Bool. An empty variable counts as unset. Fails with a list of all that are missing or invalid. See [Variables](input.md#variables).',
      example: [
        'within [env: [PORT: 3000]] {',
        '  let settings: [PORT: Int = 8080, VERBOSE: Bool = false] = from-env',
        '  echo $[$settings[PORT] + 1] $settings[VERBOSE]',
        '}',
        '#> 3001 false',
      ],
      implementation: 'rejectUnannotatedCall',
      withAnnotation: 'fromEnvAs',
      requiresAnnotation: true,
      textForm: 'variables',
      effect: 'reads',
      strict: true,
      overridable: true,
      traits: { isShellIndependent: true },
    },
  ],
};
