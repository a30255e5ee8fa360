import type { CHANNELS } from '../../shared/ipc/contract';
import type { Handlers } from '../router';
import { checkHandlers } from './check';
import { benchHandlers } from './bench';
import { dataHandlers } from './data';
import { engineHandlers } from './engine';
import { exportHandlers } from './export';
import { fileHandlers } from './files';
import { hostHandlers } from './hosts';
import { languageHandlers } from './language';
import { peaksHandlers } from './peaks';
import { resultHandlers } from './results';
import type { Services } from './services';
import { settingsHandlers } from './settings';
import { tuneHandlers } from './tune';
import { traceHandlers } from './trace';
import { windowHandlers } from './window';

export const createHandlers = (services: Services): Handlers<typeof CHANNELS> => ({
  ...checkHandlers(services),
  ...benchHandlers(services),
  ...dataHandlers(services),
  ...engineHandlers(services),
  ...exportHandlers(services),
  ...fileHandlers(services),
  ...hostHandlers(services),
  ...languageHandlers(services),
  ...peaksHandlers(services),
  ...settingsHandlers(services),
  ...tuneHandlers(services),
  ...traceHandlers(services),
  ...windowHandlers(services),
  ...resultHandlers(services),
});
