// npm run build [-- NAME...]
import { build } from './bundler.mjs';
import { main } from './commands.mjs';

await main(async () => {
  const names = process.argv.slice(2);
  const built = await build(names.length ? names : undefined);
  console.log(built.length ? `Built ${built.join(', ')}.` : 'The bundles are up to date.');
});
