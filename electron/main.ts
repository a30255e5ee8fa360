import { join, resolve } from 'node:path';
import { app, Menu } from 'electron';
import { Engine } from '../engine';
import { FileAccess } from './access';
import { createHandlers } from './handlers';
import { connect, emit } from './ipc';
import { createMenu } from './menu';
import { PAGE_URL, registerScheme, servePage } from './protocol';
import { Router } from './router';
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
  app.on('will-quit', () => engine.dispose());
  const handlers = createHandlers({
    window,
    engine,
    access: new FileAccess(),
    examples: join(__dirname, '../examples'),
    startupFiles,
  });
  connect(page, new Router(handlers));
  void page.loadURL(PAGE_URL);
  Menu.setApplicationMenu(createMenu((id) => emit(page, 'command', { id })));
}

registerScheme();
// Spares Electron building its default menu.
Menu.setApplicationMenu(null);
app.on('window-all-closed', () => app.quit());
void app.whenReady().then(start);
