import { askResult } from '../../engine';
import type { resultChannels } from '../../shared/ipc/results';
import type { Handlers } from '../router';
import type { Services } from './services';

export const resultHandlers = ({ engine }: Services): Handlers<typeof resultChannels> => ({
  'results.query': (query, context) => askResult(engine, query, context),
});
