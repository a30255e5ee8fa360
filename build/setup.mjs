// npm run setup: everything that the linter, the type checker and the tests need.
// With --outside, also the large programs of npm run test:outside.
import { tryCaptureLibrary } from './capture.mjs';
import { main } from './commands.mjs';
import { installDependencies } from './dependencies.mjs';
import { OUTSIDE_TESTS, TESTS } from './needs.mjs';
import { installSystemPackages } from './system.mjs';
import { unpack, UNPACKED } from './unpack.mjs';

await main(async () => {
  installDependencies();
  const outside = process.argv.includes('--outside') ? OUTSIDE_TESTS : [];
  const { missing } = await installSystemPackages([...TESTS, ...outside]);
  await tryCaptureLibrary();
  for (const [name, packages] of outside.length ? Object.entries(UNPACKED) : [])
    if (!(await unpack(name, packages))) missing.push(name);
  if (missing.length) console.error(`Tests that need ${missing.join(', ')} will fail.`);
});
