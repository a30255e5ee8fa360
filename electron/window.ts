import {
  app,
  BrowserWindow,
  dialog,
  nativeImage,
  nativeTheme,
  screen,
  type WebContents,
} from 'electron';
import { APPEARANCE, type Appearance } from '../shared/ipc/window';
import icon from './icon.png';
import { WINDOW } from './own-settings';
import { peekAt } from './settings-file';

/** For the page's Copy buttons. */
const PERMISSIONS = new Set(['clipboard-sanitized-write']);

function restrictPage(page: WebContents): void {
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => event.preventDefault());
  page.session.setPermissionCheckHandler((_, permission) => PERMISSIONS.has(permission));
  page.session.setPermissionRequestHandler((_, permission, answer) =>
    answer(PERMISSIONS.has(permission)),
  );
  // Otherwise Chromium downloads a dictionary.
  page.session.setSpellCheckerLanguages([]);
}

/** The page objects to unloading while it holds unsaved text that it could not store. */
function askBeforeDiscarding(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const answer = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Close without saving?',
      detail: 'Some files have unsaved changes, and these could not be kept for the next start.',
      buttons: ['Discard Changes', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
    });
    if (answer === 0) event.preventDefault();
  });
}

/** A second crash within this time may be the start of a loop. */
const CRASH_LOOP_MS = 30_000;

function reloadAfterCrash(window: BrowserWindow): void {
  let lastCrash = -Infinity;
  window.webContents.on('render-process-gone', async (_, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    const again = Date.now() - lastCrash < CRASH_LOOP_MS;
    lastCrash = Date.now();
    // Chromium can't navigate from inside this event.
    if (!again) return void setTimeout(() => window.isDestroyed() || window.reload());
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: `The window stopped working (${reason}).`,
      detail: 'Unsaved text is kept either way.',
      buttons: ['Reopen', 'Quit'],
      cancelId: 1,
    });
    if (response === 0) window.reload();
    else app.quit();
  });
}

export function applyAppearance(window: BrowserWindow, { theme, zoom }: Appearance): void {
  nativeTheme.themeSource = theme;
  // Each of Chromium's levels is 20%.
  window.webContents.setZoomLevel(zoom / 2);
}

/** The display that the window was on may have been unplugged. */
function isOnScreen(bounds: Electron.Rectangle): boolean {
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
  const middle = bounds.x + bounds.width / 2;
  return middle > x && middle < x + width && bounds.y > y - 16 && bounds.y < y + height - 64;
}

export function createWindow(preload: string, settingsFolder: string): BrowserWindow {
  // Before the window exists, so that it does not flash in the other theme.
  nativeTheme.themeSource = peekAt(settingsFolder, APPEARANCE)?.theme ?? 'system';
  const place = peekAt(settingsFolder, WINDOW);
  const window = new BrowserWindow({
    title: app.name,
    icon: nativeImage.createFromDataURL(icon),
    width: 1440,
    height: 900,
    ...(place && isOnScreen(place.bounds) && place.bounds),
    minWidth: 800,
    minHeight: 500,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1d23' : '#ffffff',
    webPreferences: {
      preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  restrictPage(window.webContents);
  askBeforeDiscarding(window);
  reloadAfterCrash(window);
  if (place?.maximized) window.maximize();
  return window;
}
