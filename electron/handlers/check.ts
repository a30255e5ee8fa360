import { checkJob, compareJob } from '../../engine';
import type { checkChannels } from '../../shared/ipc/check';
import type { Handlers } from '../router';
import { guardTask } from './guard';
import type { Services } from './services';

export const checkHandlers = (services: Services): Handlers<typeof checkChannels> => ({
  'job.check': guardTask(services, checkJob),
  'job.compare': guardTask(services, compareJob),
});
