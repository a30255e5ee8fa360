import { inspectJob, readPage, recorded, runJob } from '../../engine';
import type { engineChannels } from '../../shared/ipc/engine';
import type { Handlers } from '../router';
import { guardTask } from './guard';
import type { Services } from './services';

export function engineHandlers(services: Services): Handlers<typeof engineChannels> {
  const { engine } = services;
  return {
    'devices.list': (request) => engine.devices(request),
    'job.inspect': guardTask(services, inspectJob),
    'job.run': guardTask(services, recorded(runJob)),
    'results.page': (request, context) => readPage(engine, request, context),
  };
}
