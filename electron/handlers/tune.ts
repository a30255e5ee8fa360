import { basename } from 'node:path';
import { savedTrials, writeTrials } from '../../engine';
import type { tuneChannels } from '../../shared/ipc/tune';
import { EXPORT_FORMATS } from '../../shared/tune/model';
import type { Handlers } from '../router';
import { chooseSavePath } from './dialogs';
import type { Services } from './services';

export const tuneHandlers = (services: Services): Handlers<typeof tuneChannels> => ({
  async 'tune.export'({ savedIn, format }) {
    const { job, trials } = savedTrials(services.engine, savedIn);
    const { title, extension } = EXPORT_FORMATS[format];
    const path = await chooseSavePath(services, {
      suggested: `${basename(job).split('.')[0]}-tuning.${extension}`,
      filters: [{ name: title, extensions: [extension] }],
    });
    if (path) writeTrials(trials, format, path);
    return path;
  },
});
