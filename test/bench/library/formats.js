const createRecord = (index) => ({ name: `service ${index}`, port: index, zones: ['east', 'west'] });
const createRecords = (n) => Array.from({ length: n }, (_, index) => createRecord(index));
const joinSections = (n, createSection) =>
  Array.from({ length: n }, (_, index) => createSection(index)).join('');

const READ_INPUT = "import { readFileSync } from 'node:fs'; const text = readFileSync('input', 'utf8');";

const createDecoderCase = (name, size, createSection, imports, expression) => ({
  name,
  size,
  files: (n) => ({ input: joinSections(n, createSection) }),
  ral: `echo !{length !{${name} < input}}`,
  node: `${READ_INPUT} ${imports} console.log(Object.keys(${expression}).length);`,
});

const createEncoderCase = (name, command, imports, expression) => ({
  name,
  size: 5000,
  files: (n) => ({ input: JSON.stringify(createRecords(n)) }),
  ral: `let rows = from-json < input; ${command}`,
  node: `${READ_INPUT} ${imports} const rows = JSON.parse(text); process.stdout.write(${expression});`,
});

const createYamlFields = (index) => `  name: service ${index}\n  port: ${index}\n  zones: [east, west]\n`;
const YAML = "import { dump, load, loadAll } from 'js-yaml';";
const CSV = "import Papa from 'papaparse';";

export default [
  {
    ...createDecoderCase(
      'from-jsonc',
      5000,
      undefined,
      "import { parse } from 'jsonc-parser';",
      'parse(text)',
    ),
    files: (n) => ({ input: `// services\n${JSON.stringify(createRecords(n), null, 2)}` }),
  },
  createDecoderCase(
    'from-yaml',
    5000,
    (index) => `key${index}:\n${createYamlFields(index)}`,
    YAML,
    'load(text)',
  ),
  createDecoderCase(
    'from-yaml-documents',
    5000,
    (index) => `---\n${createYamlFields(index)}`,
    YAML,
    'loadAll(text)',
  ),
  createDecoderCase(
    'from-toml',
    2000,
    (index) => `[key${index}]\nname = "service ${index}"\nport = ${index}\nzones = ["east", "west"]\n`,
    "import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';",
    'getStaticTOMLValue(parseTOML(text))',
  ),
  createDecoderCase(
    'from-dotenv',
    5000,
    (index) => `NAME_${index}="value ${index}"\n`,
    "import { parse } from 'dotenv';",
    'parse(text)',
  ),
  createEncoderCase('to-json-pretty', 'to-json-pretty $rows', '', "JSON.stringify(rows, null, 2) + '\\n'"),
  createEncoderCase('to-yaml', 'to-yaml $rows', YAML, 'dump(rows, { lineWidth: -1 })'),
  createEncoderCase(
    'to-toml',
    'to-toml [rows: $rows]',
    'const quote = JSON.stringify;',
    "rows.map((row) => `[[rows]]\\nname = ${quote(row.name)}\\nport = ${row.port}\\nzones = [${row.zones.map((zone) => quote(zone)).join(', ')}]\\n`).join('\\n')",
  ),
  createEncoderCase(
    'to-csv-columns',
    'to-csv-columns [port, name] $rows',
    CSV,
    "Papa.unparse(rows, { columns: ['port', 'name'], newline: '\\n' }) + '\\n'",
  ),
  {
    ...createEncoderCase(
      'to-spreadsheet-csv',
      'to-spreadsheet-csv $rows',
      CSV,
      "'\\uFEFF' + Papa.unparse(rows, { escapeFormulae: true, newline: '\\n' }) + '\\n'",
    ),
    files: (n) => ({ input: JSON.stringify(createRecords(n), ['name', 'port']) }),
  },
];
