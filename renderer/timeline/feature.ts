import type { Feature } from '../feature';
import { FILE_COMMANDS, PAIR_COMMANDS } from './commands';
import { openIfTrace } from './files';
import { watchReleases } from './motion';
import { followRuns } from './runs';
import { TimelinePanel } from './TimelinePanel';

export const feature: Feature = {
  order: 25,
  panels: [
    {
      id: 'timeline',
      title: 'Timeline',
      docks: { write: 'left', measure: 'side' },
      component: TimelinePanel,
    },
  ],
  open: openIfTrace,
  commands: [...FILE_COMMANDS, ...PAIR_COMMANDS],
  start() {
    followRuns();
    watchReleases();
  },
};
