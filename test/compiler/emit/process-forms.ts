/** Generates the operands of a form, as ral source. */
export interface Operands {
  /** An atom of type String. */
  createString(): string;
  /** An atom of type Int. */
  createInt(): string;
  /** An atom of type List. */
  createList(): string;
  /** The statements of a block that returns an Int. */
  createBody(): string;
  /** A unique path in the scratch directory, which is `$ARGS[0]`. */
  readonly path: string;
}

const FAILING_COMMAND = `sh -c 'printf "%s\\n" "$1"; exit 3' sh`;

/**
 * Statements that start processes, connect streams or fail, by name. Each is deterministic: concurrent stages
 * never write to the same stream, and each stage reads all of its input.
 */
export const PROCESS_FORMS: Record<string, (operands: Operands) => string> = {
  command: (operands) => `printf '%s %s\\n' ${operands.createString()} ${operands.createInt()}`,
  spread: (operands) => `printf '%s\\n' ...${operands.createList()}`,
  'working-directory': () => 'sh -c pwd',
  environment: (operands) => `within [env: [A: ${operands.createString()}]] { printenv A }`,

  capture: (operands) => `echo !{printf '%s\\n\\n' ${operands.createString()}}`,
  'block-capture': (operands) =>
    `echo !{echo !{${operands.createBody()}}\nprintf 'visible\\n'\nprintf %s ${operands.createInt()}}`,

  'external-pipeline': (operands) => `printf '%s\\n' ${operands.createInt()} | tr 0-9 a-j`,
  'mixed-pipeline': (operands) => `echo !{to-json ${operands.createList()} | cat | from-json}`,
  'block-stage': (operands) => `echo !{!{echo !{${operands.createBody()}}} | from-string}`,

  'atomic-redirect': (operands) =>
    `!{echo !{${operands.createBody()}}} > ${operands.path}\ncat ${operands.path}`,
  'append-redirect': (operands) =>
    `echo ${operands.createInt()} >> ${operands.path}\nprintf %s ${operands.createString()} >> ${operands.path}`,
  'input-redirect': (operands) =>
    `echo ${operands.createInt()} >~ ${operands.path}\necho !{from-line < ${operands.path}}`,
  'text-redirect': (operands) => `cat << ${operands.createString()}`,
  'stderr-redirect': (operands) => `echo !{sh -c 'echo "$1" >&2' sh ${operands.createInt()} 2>&1}`,

  'uncaught-failure': (operands) =>
    `if $[!{return ${operands.createInt()}} == 7] { ${FAILING_COMMAND} uncaught }`,
  'failed-capture': (operands) =>
    `try { echo !{${FAILING_COMMAND} ${operands.createString()}} } { |e| echo $e[message] $e[status] $e[stdout] }`,
  'failed-stage': (operands) =>
    `try { echo !{${FAILING_COMMAND} ${operands.createInt()} | from-line} } { |e| echo $e[status] }`,
  'failed-redirect': (operands) =>
    `echo old > ${operands.path}\ntry { ${FAILING_COMMAND} ${operands.createInt()} > ${operands.path} } { |_| }`,
  'missing-file': (operands) => `cat < ${operands.path} ? echo ${operands.createString()}`,
  'missing-command': (operands) =>
    `try { ralc-no-such-command ${operands.createInt()} } { |e| echo $e[status] }`,
  'refused-argument': (operands) =>
    `try { printf %s ...[${operands.createList()}] } { |e| echo $e[message] }`,
};
