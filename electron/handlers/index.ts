import { app, Menu } from 'electron';
import { placesOf } from '../../engine';
import { fail } from '../../shared/problem';
import { emit } from '../emit';
import { createMenu } from '../menu';
import { isOwnSlice } from '../own-settings';
import type { Handlers } from '../router';
import { applyAppearance } from '../window';
import { dataHandlers } from './data';
import { fileHandlers } from './files';
import { jobHandlers } from './jobs';
import type { Services } from './services';

const pagesOwn = (name: string): string =>
  isOwnSlice(name)
    ? fail('input', `The settings named ${name} are not the window's to change.`)
    : name;

export function createHandlers(services: Services): Handlers {
  const { engine, settings, window } = services;
  const page = window.webContents;
  engine.hosts.listeners.add((change) => emit(page, 'host', change));
  return {
    ...fileHandlers(services),
    ...jobHandlers(services),
    ...dataHandlers(services),

    'devices.list': (request) => engine.devices(request),
    async 'hosts.connect'({ name, rescan, srun }) {
      const host = engine.hosts.add(name, srun);
      await engine.hosts.devices(name, { rescan }).catch((error: unknown) => {
        if (!host.status.problem) throw error;
      });
      return host.status;
    },
    'hosts.release'({ names }) {
      for (const host of engine.hosts.all) if (names.includes(host.name)) host.release();
    },
    'hosts.disconnect': ({ name }) => engine.hosts.remove(name),

    'settings.load': () => settings.load(),
    'settings.save': ({ name, stored }) => settings.set(pagesOwn(name), stored),
    'settings.setAside': ({ name }) => settings.setAside(pagesOwn(name)),
    'settings.places': async () => ({
      ...(await placesOf(engine)),
      userData: app.getPath('userData'),
    }),
    'window.menu': (entries) =>
      Menu.setApplicationMenu(createMenu(entries, (id) => emit(page, 'command', { id }))),
    'window.clipboard': (action) => page[action](),
    'window.appearance': (appearance) => applyAppearance(window, appearance),
  };
}
