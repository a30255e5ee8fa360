import { dirname } from 'node:path';
import type { exportChannels } from '../../shared/ipc/export';
import type { Handlers } from '../router';
import { chooseOpenPaths } from './dialogs';
import type { Services } from './services';

export const exportHandlers = (services: Services): Handlers<typeof exportChannels> => ({
  async 'export.chooseFolder'({ file }) {
    const options = { title: 'Export to Folder', suggested: dirname(file) };
    const [folder = null] = await chooseOpenPaths(services, { ...options, kind: 'folder' });
    return folder;
  },
});
