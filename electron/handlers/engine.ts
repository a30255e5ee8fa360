import { readPage, askResult } from '../../engine';
import type { engineChannels } from '../../shared/ipc/engine';
import type { Handlers } from '../router';
import type { Services } from './services';

export const engineHandlers = ({ engine }: Services): Handlers<typeof engineChannels> => ({
  'devices.list': (request) => engine.devices(request),
  'results.page': (request, context) => readPage(engine, request, context),
  'results.query': (query, context) => askResult(engine, query, context),
});
