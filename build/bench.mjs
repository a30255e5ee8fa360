// npm run bench [-- NAME... --device FILTER]. With --build-only it stops at dist/bench/main.cjs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { build, buildBundle } from './bundler.mjs';
import { bundle, HEADLESS_BUNDLES, NODE, PAGE } from './bundles.mjs';
import { tryCaptureLibrary } from './capture.mjs';
import { main } from './commands.mjs';
import { installDependencies } from './dependencies.mjs';
import { getElectron } from './electron.mjs';
import { ROOT } from './paths.mjs';
import stage from './stage.mjs';

const OUT = join(ROOT, 'dist/bench');
const SUITE = { ...NODE, external: [...(NODE.external ?? []), '@playwright/test'] };

const SUITES = readdirSync(join(ROOT, 'bench/suites'))
  .filter((file) => /^[\w-]+\.ts$/.test(file))
  .map((file) => parse(file).name);

const BUNDLES = [
  bundle('bench/main.ts', 'bench/main.cjs', NODE),
  ...SUITES.map((name) => bundle(`bench/suites/${name}.ts`, `bench/suites/${name}.cjs`, SUITE)),
];

const BASELINE = [
  bundle('bench/baseline/main.ts', 'bench/baseline/main.cjs', NODE),
  bundle('bench/baseline/page.ts', 'bench/baseline/page.js', PAGE),
  bundle('bench/baseline/index.html', 'bench/baseline/index.html', PAGE),
];

async function stageWindows() {
  await Promise.all(BASELINE.map(buildBundle));
  const baseline = join(OUT, 'baseline');
  writeFileSync(join(baseline, 'package.json'), '{ "name": "baseline", "main": "main.cjs" }');
  const cleanUp = await stage();
  process.env.CLWB_BASELINE_LAUNCH = JSON.stringify(getElectron(baseline));
  return cleanUp;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { device: { type: 'string' }, 'build-only': { type: 'boolean' } },
  });
  installDependencies();
  // The harness runs every suite that it finds, so none may be left from an earlier build.
  rmSync(join(OUT, 'suites'), { recursive: true, force: true });
  await Promise.all([build(HEADLESS_BUNDLES), ...BUNDLES.map(buildBundle)]);
  await tryCaptureLibrary();
  if (values['build-only']) return;
  const needsWindow = !positionals.length || positionals.some((name) => /^window\b/.test(name));
  const cleanUp = needsWindow ? await stageWindows() : undefined;
  const args = [join(OUT, 'main.cjs'), ...process.argv.slice(2)];
  const [status] = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit');
  cleanUp?.();
  process.exitCode = status ?? 1;
});
