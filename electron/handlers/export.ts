import { dirname } from 'node:path';
import { exportJob } from '../../engine';
import type { exportChannels } from '../../shared/ipc/export';
import { chooseOpenPaths } from '../dialogs';
import type { Handlers } from '../router';
import { guardTask } from './guard';
import type { Services } from './services';

export function exportHandlers(services: Services): Handlers<typeof exportChannels> {
  const write = guardTask(services, exportJob);
  return {
    async 'export.chooseFolder'({ file }) {
      const options = {
        title: 'Export to Folder',
        suggested: dirname(file),
        kind: 'folder',
      } as const;
      const [folder = null] = await chooseOpenPaths(services, options);
      return folder;
    },
    'export.write'(request, context) {
      services.access.check(request.out);
      return write(request, context);
    },
  };
}
