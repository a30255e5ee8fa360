import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** The examples that are jobs. The tutorial's application has none. */
export const EXAMPLES = readdirSync('examples').filter((name) =>
  existsSync(`examples/${name}/${name}.clwb.json`),
);

/** A request that should succeed: the example to debug is mended as its last line says. */
export function exampleRequest(name: string) {
  const file = `examples/${name}/${name}.clwb.json`;
  if (name !== 'row-sums') return { file };
  const source = resolve('examples/row-sums/row-sums.cl');
  const text = readFileSync(source, 'utf8');
  const [, cure] = /\/\/(.*)\n$/.exec(text)!;
  return { file, texts: { [source]: text.replace('\n  }\n', `\n${cure}\n  }\n`) } };
}
