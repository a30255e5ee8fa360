import { type PeaksProgress, type PeaksReport, peaksRequestSchema } from '../peaks/model';
import { channel } from './channel';

export const peaksChannels = {
  'peaks.measure': channel<PeaksReport, PeaksProgress>()(peaksRequestSchema),
  'peaks.remembered': channel<PeaksReport>()(peaksRequestSchema),
};
