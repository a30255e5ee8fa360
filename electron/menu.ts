import { Menu, type MenuItemConstructorOptions as Item } from 'electron';

const SEPARATOR: Item = { type: 'separator' };

/** `send` takes the id of one of the page's commands. */
export function createMenu(send: (id: string) => void): Menu {
  const mac = process.platform === 'darwin';

  // The page handles its own shortcuts, so the menu only shows them. macOS registers them anyway.
  const command = (id: string, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    registerAccelerator: false,
    click(_item, _window, event) {
      if (!event.triggeredByAccelerator) send(id);
    },
  });

  return Menu.buildFromTemplate([
    ...(mac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        command('file.open', '&Open…', 'CmdOrCtrl+O'),
        SEPARATOR,
        command('file.save', '&Save', 'CmdOrCtrl+S'),
        command('file.saveAs', 'Save &As…', 'CmdOrCtrl+Shift+S'),
        ...(mac ? [] : [SEPARATOR, { role: 'quit' } as const]),
      ],
    },
    { label: '&Edit', role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        SEPARATOR,
        { role: 'togglefullscreen' },
        { role: 'toggleDevTools' },
      ],
    },
    {
      label: '&Run',
      submenu: [
        command('run.start', '&Run', 'CmdOrCtrl+Enter'),
        command('run.stop', '&Stop', 'CmdOrCtrl+.'),
      ],
    },
  ]);
}
