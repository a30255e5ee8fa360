import { gatherPlugin } from './gathered.mjs';

/** @typedef {import('esbuild').BuildOptions} BuildOptions */

/** Node 18 is what the oldest supported Electron holds. @type {BuildOptions} */
export const NODE = {
  platform: 'node',
  format: 'cjs',
  target: 'node18.15',
  external: ['electron', 'koffi'],
  plugins: [gatherPlugin],
  // Its default build hides its imports from a bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
};

/** @type {BuildOptions} */
export const PAGE = {
  platform: 'browser',
  format: 'iife',
  target: 'chrome114',
  minify: true,
  plugins: [gatherPlugin],
  define: { 'process.env.NODE_ENV': '"production"' },
  loader: {
    '.ttf': 'file',
    '.wasm': 'file',
    '.svg': 'dataurl',
    '.png': 'dataurl',
    '.html': 'copy',
  },
};

/** @type {BuildOptions} */
const COMMAND = { ...NODE, banner: { js: '#!/usr/bin/env node' } };

/** @type {BuildOptions} */
const ELECTRON = { ...NODE, loader: { '.png': 'dataurl' } };

/** @typedef {{ entry: string, out: string, options: BuildOptions }} Bundle */

/** @type {(entry: string, out: string, options: BuildOptions) => Bundle} */
export const bundle = (entry, out, options) => ({ entry, out: `dist/${out}`, options });

/** Everything in dist/, by the name that `npm run build -- NAME` takes. @type {Record<string, Bundle>} */
export const BUNDLES = {
  main: bundle('electron/main.ts', 'main.cjs', ELECTRON),
  backend: bundle('electron/backend.ts', 'backend.cjs', ELECTRON),
  preload: bundle('electron/preload.ts', 'preload.cjs', NODE),
  worker: bundle('engine/worker-main.ts', 'worker.cjs', NODE),
  relay: bundle('engine/remote/relay/main.ts', 'relay.cjs', NODE),
  clwb: bundle('cli/main.ts', 'clwb.cjs', COMMAND),
  library: bundle('native-bridge/index.ts', 'library.cjs', NODE),
  page: bundle('renderer/index.html', 'renderer/index.html', PAGE),
  renderer: bundle('renderer/main.tsx', 'renderer/main.js', PAGE),
  'language-worker': bundle(
    'renderer/language/language.worker.ts',
    'renderer/language.worker.js',
    PAGE,
  ),
  'format-worker': bundle('renderer/language/format.worker.ts', 'renderer/format.worker.js', PAGE),
  'manual-worker': bundle('renderer/manual/manual.worker.ts', 'renderer/manual.worker.js', {
    ...PAGE,
    loader: { '.md': 'text', '.png': 'file' },
    assetNames: 'manual/[name]',
  }),
  'search-worker': bundle('renderer/search/search.worker.ts', 'renderer/search.worker.js', PAGE),
  'editor-worker': bundle('renderer/editor/editor.worker.ts', 'renderer/editor.worker.js', PAGE),
};

/** What runs without a window. */
export const HEADLESS_BUNDLES = ['worker', 'relay', 'clwb', 'library'];
