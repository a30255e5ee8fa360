import { defineConfig } from '@playwright/test';
import { WINDOWS_AT_ONCE } from './build/display.mjs';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  globalSetup: './build/stage.mjs',
  workers: WINDOWS_AT_ONCE,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Limits for a hang, not for speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
});
