/** A keyword of the language, as `ralc explain` describes it. */
export interface Form {
  readonly name: string;
  readonly usage: string;
  readonly summary: string;
}

export const FORMS: readonly Form[] = [
  {
    name: 'let',
    usage: 'let pattern[: type] = command',
    summary:
      'Runs the command and binds its result, or its output without one trailing newline. Bindings are immutable. ' +
      'With a type, the result is checked and validated against it.',
  },
  {
    name: 'return',
    usage: 'return value',
    summary: 'Makes the value the result of this statement. It does not leave the block.',
  },
  {
    name: 'if',
    usage: 'if condition { … } elsif condition { … } else { … }',
    summary: 'Runs the block of the first condition that is true. Without `else` the result is `unit`.',
  },
  {
    name: 'case',
    usage: 'case variant [`tag: { |payload| … }, …]',
    summary: "Runs the arm for the variant's tag. Every tag needs an arm.",
  },
  {
    name: 'try',
    usage: 'try { body } { |error| handler }',
    summary:
      'Runs the handler if the body fails. The error has the fields cmd, status, message, line, col and stdout.',
  },
  {
    name: 'guard',
    usage: 'guard { body } { cleanup }',
    summary: 'Runs the cleanup after the body, whether that succeeds or fails. Fails if either does.',
  },
  {
    name: 'within',
    usage: 'within [dir: path, env: map, handlers: map, handler: function] { body }',
    summary:
      'Runs the body, and all that it calls, with a different directory, environment or set of command handlers.',
  },
  {
    name: 'grant',
    usage: 'grant [exec: …, fs: …, net: …] { body }',
    summary: 'Runs the body with no more than these capabilities.',
  },
  {
    name: 'audit',
    usage: 'audit { body }',
    summary:
      'Runs the body, and returns its status, value and error with a record of each command that it ran.',
  },
];
