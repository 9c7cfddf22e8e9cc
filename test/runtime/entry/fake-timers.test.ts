import { afterEach, describe, expect, test, vi } from 'vitest';
import { importLibrary } from './library.ts';

const SOURCE = `
  let command = { printf done }
  let pipeline = { echo done | cat | tr a-z a-z }
  let workers = { let words = par { |word| printf $word | from-string } [do, ne] 2; "$words[0]$words[1]" }
  let cancelled = {
    let slow = spawn { sleep 300; return slow }
    let winner = race [$slow, !{spawn { sleep 0.05; return done }}]
    return $winner[value]
  }
  let spin = { |n| spin $[$n + 1] }
  let busy = { let spinner = spawn { spin 0 }; let word = printf done; cancel $spinner; return $word }
`;

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe.each(['libc', 'portable'])('under fake timers, on %s', (backEnd) => {
  test.each(['command', 'pipeline', 'workers', 'cancelled', 'busy'])('%s settles', async (name) => {
    vi.stubEnv('RALC_BACKEND', backEnd);
    // Before the import, so that the first test loads the runtime with the fakes installed.
    vi.useFakeTimers();
    const library = await importLibrary(SOURCE);
    expect(await library[name]()).toBe('done');
    expect(vi.getTimerCount()).toBe(0);
  });
});
