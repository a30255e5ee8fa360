import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { BUNDLES } from './bundles.mjs';
import { featuresModule } from './features.mjs';
import { CHECKOUT_CACHE, ROOT } from './paths.mjs';

/** @param {string} file */
function fingerprint(file) {
  if (file === 'clwb:features') return featuresModule();
  const stats = statSync(resolve(ROOT, file), { throwIfNoEntry: false });
  return stats ? `${stats.size}@${stats.mtimeMs}` : 'missing';
}

/** @param {string} stamp Lists the files that a build read and wrote, as they were then. */
function isFresh(stamp) {
  try {
    const files = Object.entries(JSON.parse(readFileSync(stamp, 'utf8')));
    return files.every(([file, then]) => fingerprint(file) === then);
  } catch {
    return false;
  }
}

/**
 * Builds one bundle, unless no file of it has changed. Says whether it built.
 * @param {import('./bundles.mjs').Bundle} bundle
 */
export async function buildBundle({ entry, out, options }) {
  const stamp = join(CHECKOUT_CACHE, 'stamps', `${out.replace(/\W/g, '-')}.json`);
  if (isFresh(stamp)) return false;
  const esbuild = await import('esbuild');
  const { metafile } = await esbuild.build({
    ...options,
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile: out,
    bundle: true,
    metafile: true,
    logLevel: 'error',
  });
  const files = [
    ...Object.keys(metafile.inputs),
    ...Object.keys(metafile.outputs),
    'build/bundles.mjs',
    'tsconfig.json',
  ];
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, JSON.stringify(Object.fromEntries(files.map((f) => [f, fingerprint(f)]))));
  return true;
}

/** Brings the named bundles up to date, and gives the names of those it built. */
export async function build(names = Object.keys(BUNDLES)) {
  const built = await Promise.all(
    names.map(async (name) => {
      const bundle = BUNDLES[name];
      if (!bundle) {
        throw new Error(
          `No bundle is named ${name}. There are: ${Object.keys(BUNDLES).join(', ')}.`,
        );
      }
      if (!existsSync(join(ROOT, bundle.entry))) return [];
      return (await buildBundle(bundle)) ? [name] : [];
    }),
  );
  return built.flat();
}
