import { GitCompareArrows } from 'lucide-react';
import { showsPage } from '../documents/pages';
import type { Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { ComparePage } from './ComparePage';
import { startCompare, COMPARE_PAGE } from './store';

export const feature: Feature = {
  order: 32,
  pages: [{ id: COMPARE_PAGE, title: 'Compare', icon: GitCompareArrows, component: ComparePage }],
  commands: [
    { id: 'compare.start', title: 'Compare Devices', key: 'F6', ...STARTS_TASK, run: startCompare },
    { ...showsPage(COMPARE_PAGE), title: 'Choose Devices to Compare', menu: 'Run' },
  ],
};
