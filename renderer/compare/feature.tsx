import { GitCompareArrows } from 'lucide-react';
import { openPage } from '../documents/pages';
import type { Feature } from '../feature';
import { canStartTask, toolbarButton } from '../tasks/TaskButton';
import { ComparePage } from './ComparePage';
import { startCompare, COMPARE_PAGE } from './store';

export const feature: Feature = {
  order: 32,
  toolbar: toolbarButton('compare.start', GitCompareArrows, 'Compare'),
  pages: [{ id: COMPARE_PAGE, title: 'Compare', icon: GitCompareArrows, component: ComparePage }],
  commands: [
    {
      id: 'compare.start',
      title: 'Compare Devices',
      menu: 'Run',
      key: 'F6',
      enabled: canStartTask,
      run: startCompare,
    },
    {
      id: 'compare.show',
      title: 'Choose Devices to Compare',
      menu: 'Run',
      run: () => openPage(COMPARE_PAGE),
    },
  ],
};
