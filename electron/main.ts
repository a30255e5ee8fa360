import { join, resolve } from 'node:path';
import { app, Menu } from 'electron';
import { Engine } from '../engine';
import { FileAccess } from './access';
import { createHandlers } from './handlers';
import { connect } from './ipc';
import { createMenu } from './menu';
import { PAGE_URL, registerScheme, servePage } from './protocol';
import { Router } from './router';
import { Settings } from './settings';
import { createWindow } from './window';

/** Run as `electron APP FILE...`, the app's own folder is an argument too. */
const startupFiles = process.argv
  .filter((arg) => !arg.startsWith('-'))
  .slice(process.defaultApp ? 2 : 1)
  .map((file) => resolve(file));

function start(): void {
  servePage(join(__dirname, 'renderer'));
  const window = createWindow(join(__dirname, 'preload.cjs'));
  const page = window.webContents;
  const engine = new Engine({ workerScript: join(__dirname, 'worker.cjs') });
  const access = new FileAccess();
  const settings = new Settings(join(app.getPath('userData'), 'settings'));
  app.once('will-quit', (event) => {
    event.preventDefault();
    engine.dispose();
    void settings.flush().then(() => app.exit());
  });
  const handlers = createHandlers({
    window,
    engine,
    access,
    settings,
    examples: join(__dirname, '../examples'),
    startupFiles,
  });
  connect(page, new Router(handlers), access);
  void page.loadURL(PAGE_URL);
  // The page adds its commands. Until then this keeps the menu bar's room.
  Menu.setApplicationMenu(createMenu([], () => {}));
}

registerScheme();
// Spares Electron building its default menu.
Menu.setApplicationMenu(null);
app.on('window-all-closed', () => app.quit());
void app.whenReady().then(start);
