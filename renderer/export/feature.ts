import { EXPORTS, TARGETS } from '../../shared/export';
import type { Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { exportJob } from './start';

export const feature: Feature = {
  order: 35,
  commands: EXPORTS.map((to) => ({
    id: `export.${to}`,
    title: to === 'winners' ? 'Export Tuning Winners…' : `Export as ${TARGETS[to].title} Program…`,
    ...STARTS_TASK,
    menu: 'File',
    run: () => exportJob(to),
  })),
};
