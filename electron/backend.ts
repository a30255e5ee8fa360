// A bundle of its own: the window need not wait while all of the engine's code is read.
import { join } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import { Engine } from '../engine';
import { FileAccess } from './access';
import { createHandlers } from './handlers';
import { GRANTS, WINDOW } from './own-settings';
import type { OpenRequests } from './requests';
import { Router } from './router';
import { Settings } from './settings';

/** What answers the page's calls. */
export interface Backend {
  readonly router: Router;
  readonly access: FileAccess;
}

function keepPlace(window: BrowserWindow, settings: Settings): void {
  // Sets a damaged file aside, before it is written over.
  settings.read(WINDOW);
  const keep = () =>
    settings.keep(WINDOW, { bounds: window.getNormalBounds(), maximized: window.isMaximized() });
  window.on('resize', keep).on('move', keep).on('close', keep);
}

export function startBackend(
  window: BrowserWindow,
  settingsFolder: string,
  requests: OpenRequests,
): Backend {
  const settings = new Settings(settingsFolder);
  keepPlace(window, settings);
  const engine = new Engine({ workerScript: join(__dirname, 'worker.cjs') });
  const access = new FileAccess(settings.read(GRANTS), (grants) => settings.keep(GRANTS, grants));
  app.once('will-quit', (event) => {
    event.preventDefault();
    engine.dispose();
    void settings.flush().then(() => app.exit());
  });
  const examples = join(__dirname, '../examples');
  const handlers = createHandlers({ window, engine, access, settings, examples, requests });
  return { router: new Router(handlers), access };
}
