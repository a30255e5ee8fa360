import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.mjs';

const RENDERER = join(ROOT, 'renderer');

/** The source of `clwb:features`: a list of what each renderer/NAME/feature.ts(x) exports. */
export function featuresModule() {
  const files = readdirSync(RENDERER, { encoding: 'utf8', recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /^[\w-]+\/feature\.tsx?$/.test(file))
    .sort();
  return [
    ...files.map((file, i) => `import { feature as f${i} } from './${file}';`),
    `export default [${files.map((_, i) => `f${i}`).join(', ')}];`,
  ].join('\n');
}

/** @type {import('esbuild').Plugin} */
export const featuresPlugin = {
  name: 'features',
  setup(build) {
    build.onResolve({ filter: /^clwb:features$/ }, () => ({ path: 'features', namespace: 'clwb' }));
    build.onLoad({ filter: /^features$/, namespace: 'clwb' }, () => ({
      contents: featuresModule(),
      resolveDir: RENDERER,
    }));
  },
};
