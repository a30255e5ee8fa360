import type { Feature } from '../feature';
import { HistoryPanel } from './HistoryPanel';

export const feature: Feature = {
  order: 58,
  panels: [
    { id: 'history', title: 'History', docks: { measure: 'side' }, component: HistoryPanel },
  ],
};
