import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    include: ['**/*.test.{ts,tsx}'],
    exclude: ['**/node_modules/**', '.cache/**', 'dist/**', 'release/**'],
    globalSetup: 'build/vitest-setup.mjs',
    setupFiles: ['testing/setup.ts'],
    // Tests wait much for their workers, so no core is kept free.
    maxWorkers: availableParallelism(),
    // Limits for a hang, not for speed: a cold driver build on a loaded machine takes many seconds.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
