// npm start [-- FILE...]. It runs before node_modules exists, so it imports only Node and build/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from './bundler.mjs';
import { tryCaptureLibrary } from './capture.mjs';
import { main } from './commands.mjs';
import { installDependencies } from './dependencies.mjs';
import { hasDisplay } from './display.mjs';
import { getElectron } from './electron.mjs';
import { tryHostBinaries } from './host-binaries.mjs';
import { CLANG, OCLGRIND, OPENCL, WINDOW } from './needs.mjs';
import { CHECKOUT_CACHE, ROOT } from './paths.mjs';
import { prepareSandbox } from './sandbox.mjs';
import { installSystemPackages } from './system.mjs';

const DRIVER_DECLINED = join(CHECKOUT_CACHE, 'driver-declined');

/** Where the user typed `npm start`. */
const cwd = process.env.INIT_CWD ?? process.cwd();

/** The app opens without a driver, and says how to get one. So a "no" is final. */
async function offerDriver() {
  if (existsSync(DRIVER_DECLINED)) return;
  const { missing, declined } = await installSystemPackages(OPENCL);
  if (missing.length) console.log(`No kernel can run without ${missing.join(' and ')}.`);
  if (!declined) return;
  mkdirSync(CHECKOUT_CACHE, { recursive: true });
  writeFileSync(DRIVER_DECLINED, '');
}

/**
 * What needs such a tool says how to get it. So neither a "no" nor a failure is repeated.
 * @param {import('./needs.mjs').Need} tool
 * @param {string} without
 */
async function offerTool(tool, without) {
  const offered = join(CHECKOUT_CACHE, `${tool.name.toLowerCase()}-offered`);
  if (existsSync(offered)) return;
  const { missing, told } = await installSystemPackages([tool]);
  if (!missing.length) return;
  console.log(without);
  if (told) return;
  mkdirSync(CHECKOUT_CACHE, { recursive: true });
  writeFileSync(offered, '');
}

function refuseWithoutDisplay() {
  const clwb = `node ${relative(cwd, join(ROOT, 'dist/clwb.cjs'))}`;
  const example = relative(cwd, join(ROOT, 'examples/saxpy/saxpy.clwb.json'));
  throw new Error(
    'There is no display, so the window cannot open. clwb does the same in a terminal:\n' +
      `  ${clwb} devices\n  ${clwb} run ${example}`,
  );
}

/** @param {import('./electron.mjs').Launch} launch @param {string[]} userArgs */
async function open({ executable, args }, userArgs) {
  // Some editors set this for their terminals, and it turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(executable, [...args, ...userArgs], { cwd, env, stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => app.kill(signal));
  }
  const [status] = await once(app, 'exit');
  process.exitCode = status ?? 1;
}

await main(async () => {
  const userArgs = process.argv.slice(2);
  installDependencies();
  if ((await build()).length) {
    tryHostBinaries();
    console.log('Built the app.');
  }
  await tryCaptureLibrary();
  await offerDriver();
  await offerTool(OCLGRIND, 'All but Check works without Oclgrind.');
  await offerTool(CLANG, 'Kernels build and run without Clang, but get no lints.');
  if (!hasDisplay()) refuseWithoutDisplay();
  const { missing } = await installSystemPackages(WINDOW);
  if (missing.length) console.log(`The window may not open without ${missing.join(', ')}.`);
  const launch = getElectron();
  if (!userArgs.includes('--no-sandbox')) await prepareSandbox(launch.executable);
  await open(launch, userArgs);
});
