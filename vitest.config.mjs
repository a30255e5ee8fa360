import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These need large programs from outside the project, and have a command of their own. */
const OUTSIDE = '**/*.outside.test.ts';
const MADE = ['**/node_modules/**', '.cache/**', 'dist/**', 'release/**'];

const EVERY_TEST = {
  setupFiles: ['testing/setup.ts'],
  // Tests wait much for their workers, so no core is kept free.
  maxWorkers: availableParallelism(),
  // Limits for a hang, not for speed: a cold driver build on a loaded machine takes many seconds.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000 } },
};

const project = (name, test) => ({
  cacheDir: '.cache/vite',
  oxc: { jsx: { development: false } },
  test: { ...EVERY_TEST, name, ...test },
});

/** Reading extra certificates would slow the start of every `clwb`. */
const OFFLINE = { NODE_EXTRA_CA_CERTS: '' };

const USUAL = [
  project('node', {
    include: ['**/*.test.ts'],
    exclude: [...MADE, OUTSIDE, '{renderer,shared}/**'],
    env: OFFLINE,
  }),
  // These leave nothing behind, so they can share their modules.
  project('shared', { include: ['shared/**/*.test.ts'], isolate: false }),
  project('renderer', {
    include: ['renderer/**/*.test.{ts,tsx}'],
    exclude: [...MADE, OUTSIDE],
    // React and the simulated page take seconds to load, so files share a process, but no module of ours.
    isolate: false,
    // React's checks for developers are slow.
    env: { NODE_ENV: 'production' },
    setupFiles: [...EVERY_TEST.setupFiles, 'testing/workbench/fresh-modules.ts'],
  }),
];

export default defineConfig(({ mode }) => ({
  cacheDir: '.cache/vite',
  test: {
    globalSetup: 'build/vitest-setup.mjs',
    projects:
      mode === 'outside' ? [project('outside', { include: [OUTSIDE], exclude: MADE })] : USUAL,
  },
}));
