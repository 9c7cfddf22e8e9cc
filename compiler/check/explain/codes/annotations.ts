import type { Chapter } from '../entry.ts';

export const ANNOTATIONS: Chapter = {
  title: 'Annotations',
  entries: [
    {
      code: 'T0150',
      title: 'An annotation is too general',
      explanation:
        'A variable such as `a`, `...r` or `@m` stands for every type, so the command may assume nothing about it. ' +
        'Write the specific type, or `_` to have that part inferred.',
      invalidExample: ['let shout: {a -> String} = { |text| upper $text }'],
      fixedExample: ['let shout: {String -> String} = { |text| upper $text }'],
    },
    {
      code: 'T0151',
      title: 'A string is not in its union',
      explanation:
        'A literal is bound to, passed to or compared with something that is annotated with a union of other ' +
        'strings. A computed String is validated when the program runs.',
      invalidExample: ["let stage: 'staging' | 'production' = 'staging'", "echo $[$stage == 'prod']"],
      fixedExample: ["let stage: 'staging' | 'production' = 'staging'", "echo $[$stage == 'production']"],
    },
    {
      code: 'T0152',
      title: 'A decoder needs an annotation',
      explanation:
        '`from-args` and `from-env` read the fields that the annotation of their `let` names. To recover from a ' +
        'failure, put the whole `let` inside the `try`.',
      invalidExample: ['let settings = from-env', 'echo $settings[HTTP_PORT]'],
      fixedExample: ['let settings: [HTTP_PORT: Int = 8080] = from-env', 'echo $settings[HTTP_PORT]'],
    },
    {
      code: 'T0153',
      title: 'A decoder cannot produce this type',
      explanation:
        'Arguments, variables and the cells of a table are text, which converts only to a String, an Int, a Float ' +
        'or a Bool. A positional list takes all remaining arguments, so it comes last.',
      invalidExample: ['let options: [limits: [cpu: Int] = [cpu: 1]] = from-args', 'echo $options'],
      fixedExample: ['let options: [cpu-limit: Int = 1] = from-args', 'echo $options'],
    },
    {
      code: 'T0154',
      title: 'A default cannot be used here',
      explanation:
        'A default is evaluated whether or not its field is present, so it cannot contain a command or a block. ' +
        'It applies to the value of a `let`, and to the parameters and result of a function that the `let` ' +
        'defines, but not inside any other function type.',
      invalidExample: ['let config: [root: String = !{cwd}] = [:]', 'echo $config'],
      fixedExample: ['let here = cwd', 'let config: [root: String = $here] = [:]', 'echo $config'],
    },
  ],
};
