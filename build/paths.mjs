import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = dirname(import.meta.dirname);

/** What belongs to this checkout and can be made again. */
export const CHECKOUT_CACHE = join(ROOT, '.cache');

/** Downloads, shared by every checkout of this user. */
export const USER_CACHE = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'cl-workbench',
);
