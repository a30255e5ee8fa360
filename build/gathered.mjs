import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.mjs';

/** Modules that list other modules, so that a new folder needs no entry in a list. */
const GATHERED = new Map([
  ['clwb:features', { folder: 'renderer', pattern: /^[\w-]+\/feature\.tsx?$/ }],
  ['clwb:methods', { folder: 'engine', pattern: /^(tasks\/[\w-]+\/)?worker\/methods\.ts$/ }],
  ['clwb:manual', { folder: 'docs', pattern: /\.(md|png)$/, byName: true }],
]);

/** The source of such a module, if `name` is one. @param {string} name */
export function gatheredModule(name) {
  const { folder, pattern, byName } = GATHERED.get(name) ?? {};
  if (!folder || !pattern) return undefined;
  const files = readdirSync(join(ROOT, folder), { encoding: 'utf8', recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => pattern.test(file))
    .sort();
  return [
    ...files.map((file, i) => `import * as m${i} from './${folder}/${file}';`),
    byName
      ? `export default {${files.map((file, i) => `'${file}': m${i}.default`).join(', ')}};`
      : `export default [${files.map((_, i) => `m${i}`).join(', ')}];`,
  ].join('\n');
}

/** @type {import('esbuild').Plugin} */
export const gatherPlugin = {
  name: 'gather',
  setup(build) {
    const namespace = 'clwb';
    build.onResolve({ filter: /^clwb:/ }, ({ path }) => ({ path: path.slice(5), namespace }));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: gatheredModule(`clwb:${path}`),
      resolveDir: ROOT,
    }));
  },
};
