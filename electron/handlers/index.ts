import { fileHandlers } from './files';
import type { Services } from './services';

export const createHandlers = (services: Services) => ({
  ...fileHandlers(services),
});
