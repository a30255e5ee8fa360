import { join } from 'node:path';
import { app, Menu } from 'electron';
import { Engine } from '../engine';
import { FileAccess } from './access';
import { createHandlers } from './handlers';
import { connect, emit } from './ipc';
import { createMenu } from './menu';
import { GRANTS } from './own-settings';
import { PAGE_URL, registerScheme, servePage } from './protocol';
import { OpenRequests } from './requests';
import { Router } from './router';
import { Settings } from './settings';
import { createWindow } from './window';

const requests = new OpenRequests();

function start(): void {
  servePage(join(__dirname, 'renderer'));
  const settings = new Settings(join(app.getPath('userData'), 'settings'));
  const window = createWindow(join(__dirname, 'preload.cjs'), settings);
  const page = window.webContents;
  requests.onRequest = () => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    emit(page, 'requested', undefined);
  };
  const engine = new Engine({ workerScript: join(__dirname, 'worker.cjs') });
  const access = new FileAccess(settings.read(GRANTS), (grants) => settings.keep(GRANTS, grants));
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
    requests,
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
if (requests.listen()) void app.whenReady().then(start);
else {
  console.log(`${app.name} is running already, and its window takes over.`);
  app.exit();
}
