import { defineConfig } from 'vitest/config';

// Node reads this certificate file at startup, which would double the cost of each process that a test starts.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/select-utilities.ts',
    // The first test that needs the package also packs and installs it.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxConcurrency: 3,
    // Most tests wait for child processes, so no core is reserved for Vitest itself.
    maxWorkers: '100%',
  },
});
