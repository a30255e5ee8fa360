import { build } from './bundler.mjs';
import { HEADLESS_BUNDLES } from './bundles.mjs';
import { buildCaptureLibrary } from './capture.mjs';

/** Driver tests start the real worker and the real `clwb`. */
export default async function setup() {
  await build(HEADLESS_BUNDLES);
  await buildCaptureLibrary();
}
