import type { BrowserWindow } from 'electron';
import type { Engine } from '../../engine';
import type { FileAccess } from '../access';
import type { OpenRequests } from '../requests';
import type { Settings } from '../settings';

/** What the handlers of every feature are given. */
export interface Services {
  readonly window: BrowserWindow;
  readonly engine: Engine;
  readonly access: FileAccess;
  readonly settings: Settings;
  /** The folder of the examples that come with the app. */
  readonly examples: string;
  readonly requests: OpenRequests;
}
