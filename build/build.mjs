// npm run build [-- NAME...]. With no name: every bundle, and the library's types.
import { build } from './bundler.mjs';
import { tryCaptureLibrary } from './capture.mjs';
import { main } from './commands.mjs';
import { buildDeclarations } from './declarations.mjs';
import { installDependencies } from './dependencies.mjs';

await main(async () => {
  const names = process.argv.slice(2);
  installDependencies();
  const built = await build(names.length ? names : undefined);
  if (!names.length && (await buildDeclarations())) built.push('types');
  if (await tryCaptureLibrary()) built.push('capture');
  console.log(built.length ? `Built ${built.join(', ')}.` : 'Everything is up to date.');
});
