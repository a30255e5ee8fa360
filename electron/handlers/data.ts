import { describeData, saveResult } from '../../engine';
import {
  DATA_FORMAT_NAMES,
  DATA_FORMATS,
  findFormat,
  type DataFormat,
} from '../../shared/data/formats';
import type { dataChannels } from '../../shared/ipc/data';
import type { Handlers } from '../router';
import { chooseOpenPaths, chooseSavePath } from './dialogs';
import type { Services } from './services';

function filterOf(format: DataFormat) {
  const { title, extensions } = DATA_FORMATS[format];
  return { name: title, extensions: [...extensions] };
}

export function dataHandlers(services: Services): Handlers<typeof dataChannels> {
  const { engine, access } = services;
  return {
    'data.describe'({ path }, context) {
      access.check(path);
      return describeData(engine, path, context);
    },
    async 'data.choose'(_, context) {
      const each = DATA_FORMAT_NAMES.map(filterOf);
      const all = { name: 'Data files', extensions: each.flatMap((filter) => filter.extensions) };
      const [path] = await chooseOpenPaths(services, { filters: [all, ...each], kind: 'file' });
      return path ? describeData(engine, path, context) : null;
    },
    async 'data.save'({ format = 'npy', ...buffer }, context) {
      const path = await chooseSavePath(services, {
        suggested: `${buffer.buffer}.${DATA_FORMATS[format].extensions[0]}`,
        filters: [...new Set([format, ...DATA_FORMAT_NAMES])].map(filterOf),
      });
      if (!path) return null;
      return saveResult(engine, { ...buffer, path, format: findFormat(path) ?? format }, context);
    },
  };
}
