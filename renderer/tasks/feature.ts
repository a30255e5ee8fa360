import type { Feature } from '../feature';
import { buildOnChange } from './build';
import { inspectOtherStrings } from './other-strings';
import { TaskGroups } from './TaskGroups';
import { TaskStatus } from './TaskStatus';
import { stopTask, useTurn } from './turns';

export const feature: Feature = {
  order: 21,
  toolbar: TaskGroups,
  status: TaskStatus,
  commands: [
    {
      id: 'run.stop',
      title: 'Stop',
      menu: 'Run',
      section: 20,
      key: 'Mod+.',
      enabled: () => useTurn.getState().running,
      run: stopTask,
    },
  ],
  start() {
    buildOnChange();
    inspectOtherStrings();
  },
};
