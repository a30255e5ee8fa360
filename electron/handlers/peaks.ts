import { measurePeaks, rememberedPeaks } from '../../engine';
import type { peaksChannels } from '../../shared/ipc/peaks';
import type { Handlers } from '../router';
import type { Services } from './services';

export const peaksHandlers = ({ engine }: Services): Handlers<typeof peaksChannels> => ({
  'peaks.measure': (request, context) => measurePeaks(engine, request, context),
  'peaks.remembered': (request) => rememberedPeaks(engine, request),
});
