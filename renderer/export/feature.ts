import { TARGET_NAMES, TARGETS } from '../../shared/export';
import type { Feature } from '../feature';
import { canStartTask } from '../tasks/TaskButton';
import { exportProgram } from './start';

export const feature: Feature = {
  order: 35,
  commands: TARGET_NAMES.map((to) => ({
    id: `export.${to}`,
    title: `Export as ${TARGETS[to].title} Program…`,
    menu: 'File',
    enabled: canStartTask,
    run: () => exportProgram(to),
  })),
};
