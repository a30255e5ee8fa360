import { build } from './bundler.mjs';
import { buildCaptureLibrary } from './capture.mjs';
import { provideDisplay } from './display.mjs';
import { getElectron } from './electron.mjs';
import { prepareSandbox } from './sandbox.mjs';

/**
 * Readies the app to be driven: bundles, Electron and a display. CLWB_LAUNCH then tells child
 * processes how to open it. Gives the function that cleans up.
 */
export default async function stage() {
  await build();
  await buildCaptureLibrary();
  const launch = getElectron();
  await prepareSandbox(launch.executable);
  process.env.CLWB_LAUNCH = JSON.stringify(launch);
  delete process.env.ELECTRON_RUN_AS_NODE;
  return provideDisplay();
}
