import tests from '../playwright.config.mjs';

export default {
  ...tests,
  testDir: '.',
  testMatch: '*.outside.ts',
  globalSetup: '../build/stage.mjs',
};
