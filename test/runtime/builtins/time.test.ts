import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createScratchDirectory, runRalc } from '../../support/processes.ts';

const isGnuDate = /GNU/.test(execFileSync('sh', ['-c', 'date --version 2>&1 || true'], { encoding: 'utf8' }));

const PATTERN = [
  ...[...'aAbBcCdDeFgGhHIjklmMNpPqrRsStTuUVwWxXyYz%', ':z', '::z', '1N', '3N', '6N', '12N'],
  ...['-d', '_m', '0e', '-H', '_j', '-y', '6Y', '1d', '_5S', '^a', '^B', '12A', '012B', '-12b'],
]
  .map((directive) => `%${directive}`)
  .join('|');

const ZONES = [
  ...['UTC', '', 'America/New_York', 'America/St_Johns', 'Europe/London', ':Europe/Paris', 'Asia/Kathmandu'],
  ...['Australia/Lord_Howe', 'Pacific/Apia', 'Africa/Monrovia', 'Etc/GMT+5', 'EST5EDT', 'JST-9', 'UTC+3'],
  ...['<+0530>-5:30', '/usr/share/zoneinfo/Asia/Tokyo'],
];

/** The days around each new year, two changes of daylight saving time, hours of one day, and random times. */
const TIMES = [
  ...Array.from({ length: 56 }, (_, index) => Date.UTC(2010 + (index >> 3), 11, 28 + (index % 8))),
  ...[1710053999999, 1710054000000, 1730613599999, 1730613600000, 0, -1],
  ...[0, 1, 12, 23].map((hour) => Date.UTC(2024, 6, 1, hour)),
  ...fc.sample(fc.noBias(fc.integer({ min: 0, max: 1_730_000_000_000 })), { seed: 1, numRuns: 60 }),
];

async function formatWithRalc(zones, pattern, times, env = {}) {
  const source = `for ${JSON.stringify(zones).replaceAll('"', "'")} { |zone|
    within [env: [TZ: $zone]] { for [${times.join(', ')}] { |time| echo !{format-time '${pattern}' $time} } }
  }`;
  const cwd = createScratchDirectory({ 'main.ral': source });
  const { stdout, stderr } = await runRalc(['run', 'main.ral'], { cwd, env });
  expect(stderr).toBe('');
  return stdout.split('\n');
}

function formatWithDate(zones, pattern, times) {
  const input = times.map((time) => `@${(time / 1000).toFixed(3)}\n`).join('');
  const runDate = (TZ) =>
    execFileSync('date', ['-f', '-', `+${pattern}`], { input, env: { ...process.env, TZ, LC_ALL: 'C' } });
  return zones.map(runDate).join('').split('\n');
}

describe.skipIf(!isGnuDate || formatWithDate(['Asia/Tokyo'], '%z', [0])[0] !== '+0900')('GNU date', () => {
  test('agrees with format-time on every directive, whatever the zone of the process', async () => {
    const actual = await formatWithRalc(ZONES, PATTERN, TIMES, { TZ: 'America/Sao_Paulo' });
    expect(actual).toEqual(formatWithDate(ZONES, PATTERN, TIMES));
  });

  test('agrees on the first and last years', async () => {
    const times = [-62_135_596_800_000, -50_000_000_000_000, 253_402_300_799_999];
    expect(await formatWithRalc(['UTC'], PATTERN, times)).toEqual(formatWithDate(['UTC'], PATTERN, times));
  });

  test('agrees on the abbreviations of common zones', async () => {
    const zones = [
      ...['UTC', 'America/Los_Angeles', 'America/St_Johns', 'America/Sao_Paulo', 'Europe/London'],
      ...['Europe/Berlin', 'Europe/Athens', 'Africa/Johannesburg', 'Asia/Kolkata', 'Asia/Kathmandu'],
      ...['Asia/Tokyo', 'Asia/Hong_Kong', 'Asia/Jakarta', 'Australia/Sydney', 'Pacific/Auckland', 'JST-9'],
    ];
    const times = [Date.UTC(2024, 0, 15), Date.UTC(2024, 6, 15)];
    expect(await formatWithRalc(zones, '%Z', times)).toEqual(formatWithDate(zones, '%Z', times));
  });
});
