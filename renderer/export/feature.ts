import { TARGET_NAMES, TARGETS } from '../../shared/export';
import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { useRun } from '../run/store';
import { exportProgram } from './start';

export const feature: Feature = {
  order: 35,
  commands: TARGET_NAMES.map((to) => ({
    id: `export.${to}`,
    title: `Export as ${TARGETS[to].title} Program…`,
    menu: 'File',
    enabled: () => !useRun.getState().running && !!useDocuments.getState().active,
    run: () => exportProgram(to),
  })),
};
