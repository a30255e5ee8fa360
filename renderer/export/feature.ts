import { TARGET_NAMES, TARGETS } from '../../shared/export';
import type { Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { exportProgram } from './start';

export const feature: Feature = {
  order: 35,
  commands: TARGET_NAMES.map((to) => ({
    id: `export.${to}`,
    title: `Export as ${TARGETS[to].title} Program…`,
    ...STARTS_TASK,
    menu: 'File',
    run: () => exportProgram(to),
  })),
};
