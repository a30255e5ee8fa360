// npm run setup: everything that the linter, the type checker and the tests need.
// With --outside, also the large programs of npm run test:outside.
import { tryCaptureLibrary } from './capture.mjs';
import { main } from './commands.mjs';
import { installDependencies } from './dependencies.mjs';
import { OUTSIDE_TESTS, TESTS } from './needs.mjs';
import { unpackSlurm } from './slurm.mjs';
import { installSystemPackages } from './system.mjs';

await main(async () => {
  installDependencies();
  const outside = process.argv.includes('--outside') ? OUTSIDE_TESTS : [];
  const { missing } = await installSystemPackages([...TESTS, ...outside]);
  await tryCaptureLibrary();
  if (outside.length && !(await unpackSlurm())) missing.push('Slurm');
  if (missing.length) console.error(`Tests that need ${missing.join(', ')} will fail.`);
});
