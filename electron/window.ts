import { app, BrowserWindow, dialog, nativeTheme, type WebContents } from 'electron';

/** For the page's Copy buttons. */
const PERMISSIONS = new Set(['clipboard-sanitized-write']);

function confine(page: WebContents): void {
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => event.preventDefault());
  page.session.setPermissionCheckHandler((_, permission) => PERMISSIONS.has(permission));
  page.session.setPermissionRequestHandler((_, permission, answer) =>
    answer(PERMISSIONS.has(permission)),
  );
  // Otherwise Chromium downloads a dictionary.
  page.session.setSpellCheckerLanguages([]);
}

/** The page objects to unloading while it holds unsaved text. */
function askBeforeDiscarding(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const answer = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Close without saving?',
      detail: 'Some files have changes that are not saved.',
      buttons: ['Discard Changes', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
    });
    if (answer === 0) event.preventDefault();
  });
}

/** Otherwise a page that ran out of memory would leave a blank window. */
function offerReloadAfterCrash(window: BrowserWindow): void {
  window.webContents.on('render-process-gone', async (_, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: `The window stopped working (${reason}).`,
      buttons: ['Reopen', 'Quit'],
      cancelId: 1,
    });
    if (response === 0) window.reload();
    else app.quit();
  });
}

export function createWindow(preload: string): BrowserWindow {
  const window = new BrowserWindow({
    title: app.name,
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1d21' : '#ffffff',
    webPreferences: {
      preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  confine(window.webContents);
  askBeforeDiscarding(window);
  offerReloadAfterCrash(window);
  return window;
}
