import { Menu } from 'electron';
import type { windowChannels } from '../../shared/ipc/window';
import { emit } from '../ipc';
import { createMenu } from '../menu';
import type { Handlers } from '../router';
import { applyAppearance } from '../window';
import type { Services } from './services';

export const windowHandlers = ({ window }: Services): Handlers<typeof windowChannels> => ({
  'window.menu'(entries) {
    const send = (id: string) => emit(window.webContents, 'command', { id });
    Menu.setApplicationMenu(createMenu(entries, send));
  },
  'window.appearance': (appearance) => applyAppearance(window, appearance),
});
