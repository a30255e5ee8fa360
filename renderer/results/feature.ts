import type { Feature } from '../feature';
import { ResultsPanel } from './ResultsPanel';
import { followRuns } from './store';

export const feature: Feature = {
  order: 50,
  panels: [{ id: 'results', title: 'Results', group: 'right', component: ResultsPanel }],
  start: followRuns,
};
