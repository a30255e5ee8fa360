// Builds what the npm package holds. npm runs it to pack, and to install from a git URL.
import { build } from './bundler.mjs';
import { HEADLESS_BUNDLES } from './bundles.mjs';
import { main } from './commands.mjs';
import { buildDeclarations } from './declarations.mjs';
import { installDependencies } from './dependencies.mjs';
import { tryHostBinaries } from './host-binaries.mjs';
import { buildNotices } from './notices.mjs';

await main(async () => {
  installDependencies();
  await build(HEADLESS_BUNDLES);
  await buildDeclarations();
  buildNotices(HEADLESS_BUNDLES);
  tryHostBinaries();
});
