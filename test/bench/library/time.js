import { createTextCase } from '../text-cases.js';

const formatTimeCase = createTextCase(
  'format-time',
  "format-time '%F %T' $[$i * 1000000]",
  'format.format(i * 1000000)',
  {
    size: 10_000,
    imports: `const format = new Intl.DateTimeFormat('sv', { timeZone: 'Europe/Paris', dateStyle: 'short', timeStyle: 'medium' });`,
  },
);

export default [
  createTextCase('get-time', 'get-time', 'Date.now()'),
  // Both programs select the time zone once, outside the loop.
  { ...formatTimeCase, ral: `within [env: [TZ: 'Europe/Paris']] { ${formatTimeCase.ral} }` },
  createTextCase(
    'parse-time',
    'parse-time "$[2000 + $i % 100]-03-09T14:30:00+01:00"',
    'Temporal.Instant.from(`${2000 + (i % 100)}-03-09T14:30:00+01:00`).epochMilliseconds',
    { size: 5000, imports: "import { Temporal } from 'temporal-polyfill';" },
  ),
];
