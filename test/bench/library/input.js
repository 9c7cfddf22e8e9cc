const createServices = (n) =>
  Array.from({ length: n }, (_, id) => ({
    id,
    name: `service-${id}`,
    stage: id % 2 ? 'staging' : 'production',
    weight: (id % 7) + 0.5,
    active: id % 3 === 0,
    tags: ['a', `b${id % 10}`],
    limits: { cpu: id % 8, memory: id % 512 },
    ...(id % 2 && { owner: `team-${id % 50}` }),
  }));
const FIELDS =
  "id: Int, name: String, stage: 'staging' | 'production', weight: Float, active: Bool, tags: [String]";

/** The larger file is 50 MB. */
const createJsonCase = (name, annotation) => ({
  name,
  size: 35_000,
  files: (n) => ({ 'services.json': JSON.stringify(createServices(n)) }),
  ral: `let services${annotation} = from-json < services.json\necho !{length $services}`,
  node: `import { readFileSync } from 'node:fs';
    console.log(JSON.parse(readFileSync('services.json', 'utf8')).length);`,
});

export default [
  createJsonCase('from-json, not annotated', ''),
  createJsonCase('from-json, annotated', `: [[${FIELDS}, limits: [cpu: Int, memory: Int]]]`),
  createJsonCase(
    'from-json, with defaults and Options',
    `: [[${FIELDS}, limits: [cpu: Float, memory: Int], owner: Option String, replicas: Int = 1]]`,
  ),
  {
    name: 'from-csv, annotated',
    size: 50_000,
    files: (n) => ({
      'services.csv': `id,name,weight,active\n${createServices(n)
        .map(({ id, name, weight, active }) => `${id},${name},${weight},${active}\n`)
        .join('')}`,
    }),
    ral: `let rows: [[id: Int, name: String, weight: Float, active: Bool]] = from-csv < services.csv
      echo !{length $rows}`,
    node: `import { readFileSync } from 'node:fs';
      import Papa from 'papaparse';
      const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
      console.log(Papa.parse(readFileSync('services.csv', 'utf8'), options).data.length);`,
  },
  {
    name: 'from-env',
    size: 20_000,
    ral: `let read-jobs = { |i| let settings: [PATH: String, JOBS: Int = 1] = from-env; $settings[JOBS] }
      echo !{fold { |total i| $[$total + !{read-jobs $i}] } 0 !{range 0 $n}}`,
    node: `let total = 0;
      for (let i = 0; i < n; i++) total += process.env.PATH && Number(process.env.JOBS || 1);
      console.log(total);`,
  },
  {
    name: 'from-args',
    size: 2_000,
    ral: `let read-jobs = { |i| let options: [n: Int, port: Int, jobs: Int = 1] = from-args; $options[jobs] }
      echo !{fold { |total i| $[$total + !{read-jobs $i}] } 0 !{range 0 $n}}`,
    node: `import { parseArgs } from 'node:util';
      const options = { jobs: { type: 'string', default: '1' } };
      let total = 0;
      for (let i = 0; i < n; i++) total += Number(parseArgs({ options, allowPositionals: true }).values.jobs);
      console.log(total);`,
  },
];
