// npm run setup: everything that the linter, the type checker and the tests need.
import { main } from './commands.mjs';
import { installDependencies } from './dependencies.mjs';
import { TESTS } from './needs.mjs';
import { installSystemPackages } from './system.mjs';

await main(async () => {
  installDependencies();
  const { missing } = await installSystemPackages(TESTS);
  if (missing.length) console.error(`Tests that need ${missing.join(', ')} will fail.`);
});
