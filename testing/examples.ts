import { existsSync, readdirSync } from 'node:fs';

/** The examples that are jobs. The tutorial's application has none. */
export const EXAMPLES = readdirSync('examples').filter((name) =>
  existsSync(`examples/${name}/${name}.clwb.json`),
);
