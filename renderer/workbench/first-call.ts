import { call } from '../ipc';

/**
 * Asked for before the rest of the page's script runs. The main process loads the engine at the
 * first call, and so does that meanwhile, on another core.
 */
export const storedSettings = call('settings.load', undefined);
