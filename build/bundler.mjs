import { BUNDLES } from './bundles.mjs';
import { ROOT } from './paths.mjs';
import { makeIfStale } from './stamps.mjs';

/** Says whether it had to build. @param {import('./bundles.mjs').Bundle} bundle */
export const buildBundle = ({ entry, out, options }) =>
  makeIfStale(out, async () => {
    // On a first start esbuild is installed after this module has loaded.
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
    return [...Object.keys(metafile.inputs), ...Object.keys(metafile.outputs)];
  });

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
      return (await buildBundle(bundle)) ? [name] : [];
    }),
  );
  return built.flat();
}
