import { HistoryFolder, prepareRestore, saveBaseline, textsOf } from '../../engine';
import type { benchChannels } from '../../shared/ipc/bench';
import type { Handlers } from '../router';
import { chooseSavePath } from './dialogs';
import type { Services } from './services';
import { checkJobAccess } from './tasks';

export function benchHandlers(services: Services): Handlers<typeof benchChannels> {
  const { engine, access } = services;

  function historyOf(file: string): HistoryFolder {
    access.check(file);
    return new HistoryFolder(engine, file);
  }

  return {
    async 'bench.saveBaseline'({ file, measurement, device }) {
      const path = await chooseSavePath(services, {
        suggested: file.replace(/(\.clwb)?\.\w+$/, '.baseline.json'),
        filters: [{ name: 'Baselines', extensions: ['json'] }],
      });
      if (path) saveBaseline(path, measurement, device);
      return path;
    },
    'history.list': ({ file }) => historyOf(file).list(),
    'history.version': ({ file, id }) => historyOf(file).version(id),
    'history.present'({ file, texts, id }) {
      const paths = Object.keys(historyOf(file).version(id));
      for (const path of paths) access.grantSource(path);
      return textsOf(
        paths.filter((path) => access.allows(path)),
        texts,
      );
    },
    'history.pin': ({ file, id }) => historyOf(file).pin(id),
    'history.remove': ({ file, ids }) => historyOf(file).remove(ids),
    'history.restore'({ id, ...request }) {
      checkJobAccess(access, request);
      const restoration = prepareRestore(engine, request, id);
      for (const path of Object.keys(restoration.files)) access.grantSource(path);
      return restoration;
    },
  };
}
