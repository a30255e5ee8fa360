import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { updateMenu } from '../workbench/commands';
import { RunButtons, RunSettings } from './RunControls';
import { RunStatus } from '../tasks/TaskStatus';
import { toggleGuards, useRunSettings } from '../tasks/settings';
import { startRun, stopRun } from './start';
import { useRun } from './store';

const isRunning = () => useRun.getState().running;

export const feature: Feature = {
  order: 20,
  toolbar: RunButtons,
  toolbarEnd: RunSettings,
  status: RunStatus,
  commands: [
    {
      id: 'run.start',
      title: 'Run',
      menu: 'Run',
      key: 'Mod+Enter',
      enabled: () => !isRunning() && !!useDocuments.getState().active,
      run: () => startRun(),
    },
    { id: 'run.stop', title: 'Stop', menu: 'Run', key: 'Mod+.', enabled: isRunning, run: stopRun },
    {
      id: 'run.guards',
      title: 'Guard Bands',
      menu: 'Run',
      section: 90,
      checked: () => useRunSettings.getState().guards,
      run: toggleGuards,
    },
  ],
  start: () => useRunSettings.subscribe(updateMenu),
};
