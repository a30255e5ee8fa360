import { findCircles } from './circles.mjs';
import { ROOT } from './paths.mjs';

const SOURCE = ['shared', 'native-bridge', 'engine', 'electron', 'cli', 'renderer'];

for (const circle of await findCircles(ROOT, SOURCE)) {
  console.error(`These import each other in a circle: ${circle.join(', ')}`);
  process.exitCode = 1;
}
