import type { hostChannels } from '../../shared/ipc/hosts';
import { emit } from '../ipc';
import type { Handlers } from '../router';
import type { Services } from './services';

export function hostHandlers({ engine, window }: Services): Handlers<typeof hostChannels> {
  const page = window.webContents;
  engine.hosts.listeners.add((change) => emit(page, 'host', change));
  return {
    async 'hosts.connect'({ name, rescan }) {
      const host = engine.hosts.add(name);
      await engine.hosts.devices(name, { rescan }).catch((error: unknown) => {
        if (!host.status.problem) throw error;
      });
      return host.status;
    },
    'hosts.disconnect': ({ name }) => engine.hosts.remove(name),
  };
}
