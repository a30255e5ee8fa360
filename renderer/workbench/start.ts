import type { Feature } from '../feature';
import { listenForCommands } from './commands';
import { storedSettings } from './first-call';
import { attempt } from './notices';
import { restoreSettings } from './persist';
import { contributions, registerFeatures } from './registry';

/** All that comes before the first paint. */
export async function startFeatures(features: readonly Feature[]): Promise<void> {
  registerFeatures(features);
  await attempt(async () => restoreSettings(await storedSettings));
  listenForCommands();
  for (const start of contributions('start')) void attempt(start);
}
