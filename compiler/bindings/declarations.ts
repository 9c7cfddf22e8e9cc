import type { Type } from '../check/types/type.ts';
import { RESERVED_WORDS } from '../emit/names.ts';
import { API_DECLARATIONS } from './api.generated.ts';
import type { Binding } from './bindings.ts';
import { isNumericBound } from './constraints.ts';
import { DeclarationFile } from './declaration-file.ts';
import type { Library } from './library.ts';
import { collectOccurrences } from './occurrences.ts';
import { toHostType } from './host-type.ts';
import { escapeComment, TypePrinter, type IntegerType } from './type-printer.ts';

const HEADER = '// Written by ralc from the types that it inferred. Edits here are lost at the next build.';

/** Returns the TypeScript declarations of `library`. They are the same for ESM, CommonJS and `.d.ral.ts`. */
export function printLibraryDeclarations(library: Library, { standalone }: { standalone: boolean }): string {
  const file = new DeclarationFile(library.constraints);
  const exports = library.bindings.filter(({ isExported }) => isExported);
  const declarations = [
    ...exports.map((binding) => declareExport(file, binding)),
    ...declareScript(file, library),
    declareCommandName(library),
  ];
  const api = standalone
    ? API_DECLARATIONS.trim()
    : `import type { ${[...file.imports].sort().join(', ')} } from 'ralc/runtime';\nexport { RalError } from 'ralc/runtime';`;
  return `${[HEADER, api, ...declarations, ...file.aliases].join('\n\n')}\n`;
}

/** A reserved word can be exported but not declared, and a capitalized name may collide with a type in the file. */
function getLocalName(key: string): string {
  return RESERVED_WORDS.has(key) || /^[A-Z][a-z]/.test(key) ? `_${key}` : key;
}

function declareExport(file: DeclarationFile, binding: Binding): string {
  const { binder, key, mayContainBigint } = binding;
  const type = printBindingType(file, binding, mayContainBigint ? 'number | bigint' : 'number');
  const [comment, local] = [printDocComment(binder.doc), getLocalName(key)];
  return local === key
    ? `${comment}export declare const ${key}: ${type};`
    : `${comment}declare const ${local}: ${type};\nexport { ${local} as ${key} };`;
}

function printBindingType(
  file: DeclarationFile,
  { type, parameters }: Binding,
  integer: IntegerType,
): string {
  if (toHostType(type).kind !== 'Function') return new TypePrinter(file, integer).printOutputType(type);
  const printType = (integer: IntegerType): string =>
    new TypePrinter(file, integer).printExportedFunction(type, parameters);
  const hasBigintSignature = integer !== 'bigint' && hasIntegerOutput(file, type);
  return printRalFunction(
    file,
    hasBigintSignature ? [printType(integer), printType('bigint')] : [printType(integer)],
  );
}

function declareScript(file: DeclarationFile, { bindings, value, mayExit }: Library): string[] {
  const printField = (binding: Binding, integer: IntegerType): string => {
    const { binder, key, isExported } = binding;
    const isSame = isExported && integer === 'number';
    const type = isSame ? `typeof ${getLocalName(key)}` : printBindingType(file, binding, integer);
    const marker = mayExit && !isExported ? '?' : '';
    return `${printDocComment(binder.doc)}readonly ${key}${marker}: ${type};`;
  };
  const printSignature = (integer: IntegerType, fields: string): string => {
    const lastType = new TypePrinter(file, integer).printOutputType(value);
    const valueType = mayExit ? `(${lastType}) | null` : lastType;
    const result = `${file.importType('ScriptResult')}<${valueType}, ${fields}>`;
    const methods = `${file.importType('CallMethods')}<[args?: readonly string[]], ${valueType}>`;
    return `((args?: readonly string[]) => Promise<${result}>) &\n  ${methods}`;
  };

  const interfaces = [
    declareInterface(
      'Bindings',
      bindings.map((binding) => printField(binding, 'number')),
    ),
  ];
  const integerBindings = bindings.filter(({ type }) => hasIntegerOutput(file, type));
  if (integerBindings.length > 0) {
    const head = `BigintBindings extends Omit<Bindings, ${integerBindings.map(({ key }) => `"${key}"`).join(' | ')}>`;
    interfaces.push(
      declareInterface(
        head,
        integerBindings.map((binding) => printField(binding, 'bigint')),
      ),
    );
  }
  const signatures = [printSignature('number', 'Bindings')];
  if (integerBindings.length > 0 || hasIntegerOutput(file, value))
    signatures.push(printSignature('bigint', integerBindings.length > 0 ? 'BigintBindings' : 'Bindings'));
  const script = [
    '/** Runs the whole script with these arguments. */',
    `declare const _default: ${printRalFunction(file, signatures)};`,
    'export default _default;',
  ];
  return [script.join('\n'), ...interfaces];
}

/** Whether the `bigint` option changes the declaration of `type`. */
function hasIntegerOutput({ constraints }: DeclarationFile, type: Type): boolean {
  const { hasIntOutput, output } = collectOccurrences(type, 'output');
  return (
    hasIntOutput || [...output.keys()].some((variable) => isNumericBound(constraints.getBound(variable)))
  );
}

/** `signatures` has a second element if the `bigint` option changes the first. */
function printRalFunction(file: DeclarationFile, signatures: readonly string[]): string {
  file.importType('RalFunction');
  return `${file.includeHelperType('ModuleFunction')}<\n${indentLines(signatures.join(',\n'))}\n>`;
}

function declareCommandName({ mockableNames, isCommandListComplete }: Library): string {
  const members = mockableNames.map((name) => JSON.stringify(name));
  // Unlike `string`, this does not absorb the literals, so an editor still completes them.
  if (!isCommandListComplete) members.push('(string & {})');
  return `/** The names that the option \`handlers\` accepts. */\nexport type CommandName = ${members.join(' | ') || 'never'};`;
}

function declareInterface(head: string, fields: readonly string[]): string {
  return [`export interface ${head} {`, ...fields.map(indentLines), '}'].join('\n');
}

function indentLines(text: string): string {
  return text.replace(/^/gm, '  ');
}

function printDocComment(doc: string | undefined): string {
  if (!doc) return '';
  const lines = escapeComment(doc).split('\n');
  if (lines.length === 1) return `/** ${lines[0]} */\n`;
  return `/**\n${lines.map((line) => `${` * ${line}`.trimEnd()}\n`).join('')} */\n`;
}
