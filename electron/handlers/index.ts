import type { CHANNELS } from '../../shared/ipc/contract';
import type { Handlers } from '../router';
import { engineHandlers } from './engine';
import { fileHandlers } from './files';
import type { Services } from './services';

export const createHandlers = (services: Services): Handlers<typeof CHANNELS> => ({
  ...engineHandlers(services),
  ...fileHandlers(services),
});
