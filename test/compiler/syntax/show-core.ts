import { posix } from 'node:path';
import { resolveNames } from '../../../compiler/check/resolve/index.ts';
import { createSourceFile } from '../../../runtime/base/site.ts';

/** Resolves `text` as `main.ral`. `files` maps the paths of other modules to their text. */
export function resolveText(text: string, { files = {}, ...options } = {}) {
  const sources = new Map(
    Object.entries({ ...files, 'main.ral': text }).map(([path, text]) => [
      path,
      createSourceFile(path, text),
    ]),
  );
  const readModule = (from, path) => sources.get(posix.resolve('/', posix.dirname(from.path), path).slice(1));
  return resolveNames(sources.get('main.ral'), { readModule, ...options });
}

export function getDiagnosticCodes(text: string, options = {}) {
  return resolveText(text, options).diagnostics.map(({ code }) => code);
}

export function applyFix({ fix: { span, replacement } }) {
  return span.file.text.slice(0, span.start) + replacement + span.file.text.slice(span.end);
}

/**
 * Formats the error-free program `text` as S-expressions, with `;` between statements. Strings are in single
 * quotes and Floats end in `f`. Each further binder of a name gets one more `'`, in order of appearance.
 */
export function showCore(text: string, options = {}): string {
  const { program, diagnostics } = resolveText(text, options);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`${error.code}: ${error.message}`);

  const names = new Map();
  const getBinderName = (binder) => {
    const sameNamedBinders = [...names.keys()].filter(({ name }) => name === binder.name);
    if (!names.has(binder)) names.set(binder, binder.name + "'".repeat(sameNamedBinders.length));
    return names.get(binder);
  };
  const showForm = (...parts) => `(${parts.flat().filter(Boolean).map(showNode).join(' ')})`;
  const showList = (items) => `[${items.filter(Boolean).map(showNode).join(', ')}]`;
  const showStatements = (sequence) => sequence.statements.map(showNode).join('; ');
  const showField = ({ key, pattern, fallback }) =>
    `${key}: ${showNode(pattern)}${fallback ? ` = ${showNode(fallback)}` : ''}`;

  const printers = {
    literal: ({ value }) =>
      ({ string: `'${value}'`, number: `${value}f`, object: 'unit' })[typeof value] ?? String(value),
    wildcard: () => '_',
    name: ({ binder, text }) => text ?? getBinderName(binder),
    path: ({ text }) => `path:${text}`,
    tilde: ({ text }) => text,
    variable: ({ binder }) => `$${getBinderName(binder)}`,
    builtin: ({ builtin }) => `@${builtin.name}`,
    ambient: ({ name }) => `%${name}`,
    sourced: (node) => showForm('sourced', node.name, node.scopes.map(getBinderName), node.otherwise),
    interpolation: ({ parts }) => showForm('text', parts),
    spread: ({ value }) => `...${showNode(value)}`,
    list: ({ items, rest }) => showList([...items, rest && `...${showNode(rest)}`]),
    map: ({ entries, fields }) => `map${showList(entries ?? fields.map(showField))}`,
    entry: ({ key, value }) => `${showNode(key)}: ${showNode(value)}`,
    variant: ({ tag, payload }) => showForm(`\`${tag}`, payload),
    thunk: ({ parameters, body }) =>
      `{${parameters.length > 0 ? `|${parameters.map(showNode).join(' ')}| ` : ''}${showStatements(body)}}`,
    index: ({ target, key }) => showForm('index', target, key),
    unary: ({ operator, operand }) => showForm(operator, operand),
    binary: ({ operator, left, right }) => showForm(operator, left, right),
    result: ({ computation }) => `!${showNode(computation)}`,
    return: ({ value }) => showForm('return', value),
    call: (node) => showForm(node.bare ? 'call' : 'apply', node.callee, node.args, node.redirects),
    command: ({ head, args, redirects }) => showForm('exec', head, args, redirects),
    'sourced-call': (node) => showForm('sourced', node.name, node.scopes.map(getBinderName), node.otherwise),
    load: (node) =>
      showForm(
        node.form,
        node.module ? `<${node.module.location}>` : node.path,
        node.form === 'source' && node.module?.body,
        node.imports.map(({ from, to }) => `${getBinderName(from)}->${getBinderName(to)}`),
        node.scope && getBinderName(node.scope),
      ),
    pipeline: ({ stages }) => showForm('|', stages),
    chain: ({ arms }) => showForm('?', arms),
    if: (node) =>
      showForm('if', ...node.branches.map(({ condition, body }) => [condition, body]), node.otherwise),
    case: (node) =>
      showForm(
        'case',
        node.scrutinee,
        node.arms.map((arm) => showForm(arm.tag, arm.pattern, arm.body)),
      ),
    try: (node) => showForm('try', node.body, node.handler, node.redirects),
    guard: (node) => showForm('guard', node.body, node.cleanup, node.redirects),
    within: (node) => showForm('within', node.options, node.body, node.redirects),
    grant: (node) => showForm('grant', node.capabilities, node.body, node.redirects),
    audit: (node) => showForm('audit', node.body, node.redirects),
    sequence: (node) => `<${showStatements(node)}>`,
    let: ({ pattern, value }) => `let ${showNode(pattern)} = ${showNode(value.computation)}`,
    definitions: ({ members }) =>
      `def ${members.map(({ binder, thunk }) => `${getBinderName(binder)} = ${showNode(thunk)}`).join(' and ')}`,
  };
  const showRedirect = ({ kind, fd, target, source }) => showForm(`${kind}:${fd}`, target ?? String(source));
  const showNode = (node) => (typeof node === 'string' ? node : (printers[node.kind] ?? showRedirect)(node));
  return showStatements(program.entry.body);
}
