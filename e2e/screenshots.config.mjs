import tests from '../playwright.config.mjs';

export default {
  ...tests,
  testDir: '.',
  testMatch: 'screenshots.ts',
  globalSetup: '../build/stage.mjs',
  timeout: 1_200_000,
};
