// npm run schema: writes schema/job.schema.json from the job format's definition.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildBundle } from './bundler.mjs';
import { bundle, NODE } from './bundles.mjs';
import { main } from './commands.mjs';
import { ROOT } from './paths.mjs';

await main(async () => {
  const printer = bundle('shared/job/json-schema.ts', 'tools/json-schema.cjs', NODE);
  await buildBundle(printer);
  const { printJsonSchema } = createRequire(import.meta.url)(join(ROOT, printer.out));
  mkdirSync(join(ROOT, 'schema'), { recursive: true });
  writeFileSync(join(ROOT, 'schema/job.schema.json'), printJsonSchema());
});
