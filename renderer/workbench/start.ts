import type { Feature } from '../feature';
import { listenForCommands } from './commands';
import { attempt } from './notices';
import { loadSettings } from './persist';
import { contributions, registerFeatures } from './registry';

/** All that comes before the first paint. */
export async function startFeatures(features: readonly Feature[]): Promise<void> {
  registerFeatures(features);
  await attempt(loadSettings);
  listenForCommands();
  for (const start of contributions('start')) void attempt(start);
}
