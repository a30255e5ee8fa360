import { createRequire } from 'node:module';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import { emit } from './emit';
import { connect } from './ipc';
import { createMenu } from './menu';
import { PAGE_URL, registerScheme, servePage } from './protocol';
import { OpenRequests } from './requests';
import { createWindow } from './window';

const requests = new OpenRequests();

const loadBackend = (): typeof import('./backend') => createRequire(__filename)('./backend.cjs');

function start(): void {
  servePage(join(__dirname, 'renderer'));
  const settingsFolder = join(app.getPath('userData'), 'settings');
  const window = createWindow(join(__dirname, 'preload.cjs'), settingsFolder);
  const page = window.webContents;
  requests.onRequest = () => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    emit(page, 'requested', undefined);
  };
  connect(page, () => loadBackend().startBackend(window, settingsFolder, requests));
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
