import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These need large programs from outside the project, and have a command of their own. */
const OUTSIDE = '**/*.outside.test.ts';
const MADE = ['**/node_modules/**', '.cache/**', 'dist/**', 'release/**'];

export default defineConfig(({ mode }) => ({
  cacheDir: '.cache/vite',
  test: {
    include: [mode === 'outside' ? OUTSIDE : '**/*.test.{ts,tsx}'],
    exclude: mode === 'outside' ? MADE : [...MADE, OUTSIDE],
    globalSetup: 'build/vitest-setup.mjs',
    setupFiles: ['testing/setup.ts'],
    // Tests wait much for their workers, so no core is kept free.
    maxWorkers: availableParallelism(),
    // Limits for a hang, not for speed: a cold driver build on a loaded machine takes many seconds.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
}));
