import type { settingsChannels } from '../../shared/ipc/settings';
import { fail } from '../../shared/problem';
import { isOwnSlice } from '../own-settings';
import type { Handlers } from '../router';
import type { Services } from './services';

const pagesOwn = (name: string): string =>
  isOwnSlice(name)
    ? fail('input', `The settings named ${name} are not the window's to change.`)
    : name;

export const settingsHandlers = ({ settings }: Services): Handlers<typeof settingsChannels> => ({
  'settings.load': () => settings.load(),
  'settings.save': ({ name, stored }) => settings.set(pagesOwn(name), stored),
  'settings.setAside': ({ name }) => settings.setAside(pagesOwn(name)),
});
