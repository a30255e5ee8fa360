import type { CHANNELS } from '../../shared/ipc/contract';
import type { Handlers } from '../router';
import { benchHandlers } from './bench';
import { dataHandlers } from './data';
import { engineHandlers } from './engine';
import { exportHandlers } from './export';
import { fileHandlers } from './files';
import { hostHandlers } from './hosts';
import { languageHandlers } from './language';
import type { Services } from './services';
import { settingsHandlers } from './settings';
import { taskHandlers } from './tasks';
import { traceHandlers } from './trace';
import { tuneHandlers } from './tune';
import { windowHandlers } from './window';

export const createHandlers = (services: Services): Handlers<typeof CHANNELS> => ({
  ...taskHandlers(services),
  ...benchHandlers(services),
  ...dataHandlers(services),
  ...engineHandlers(services),
  ...exportHandlers(services),
  ...fileHandlers(services),
  ...hostHandlers(services),
  ...languageHandlers(services),
  ...settingsHandlers(services),
  ...tuneHandlers(services),
  ...traceHandlers(services),
  ...windowHandlers(services),
});
