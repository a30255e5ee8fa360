import type { Feature } from '../feature';
import { followRuns } from './store';
import { TimelinePanel } from './TimelinePanel';

export const feature: Feature = {
  order: 25,
  panels: [{ id: 'timeline', title: 'Timeline', group: 'left', component: TimelinePanel }],
  start: followRuns,
};
