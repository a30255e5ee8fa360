import { build } from './bundler.mjs';
import { provideDisplay } from './display.mjs';
import { getElectron } from './electron.mjs';

/**
 * Readies the app for Playwright: bundles, Electron and a display. CLWB_LAUNCH then tells child
 * processes how to open it. Gives the function that cleans up.
 */
export default async function stage() {
  await build();
  process.env.CLWB_LAUNCH = JSON.stringify(getElectron());
  return provideDisplay();
}
