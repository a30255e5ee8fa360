import type { Feature } from '../feature';
import { COMMANDS } from './commands';
import { watchReleases } from './motion';
import { followRuns } from './runs';
import { TimelinePanel } from './TimelinePanel';

export const feature: Feature = {
  order: 25,
  panels: [{ id: 'timeline', title: 'Timeline', group: 'left', component: TimelinePanel }],
  commands: COMMANDS,
  start() {
    followRuns();
    watchReleases();
  },
};
