import type { settingsChannels } from '../../shared/ipc/settings';
import type { Handlers } from '../router';
import type { Services } from './services';

export const settingsHandlers = ({ settings }: Services): Handlers<typeof settingsChannels> => ({
  'settings.load': () => settings.load(),
  'settings.save': ({ name, stored }) => settings.set(name, stored),
  'settings.setAside': ({ name }) => settings.setAside(name),
});
