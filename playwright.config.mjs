import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  globalSetup: './build/stage.mjs',
  // The windows would share one display, and with it the focus and the clipboard.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Limits for a hang, not for speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
});
