import type { Feature } from '../feature';
import { GUARDS, TIMEOUT, toggleGuards, useRunSettings } from '../tasks/settings';
import { STARTS_TASK } from '../tasks/TaskButton';
import { updateMenu } from '../workbench/commands';
import { RunButtons, RunSettings } from './RunControls';
import { runByHand } from './store';

export const feature: Feature = {
  order: 20,
  toolbar: RunButtons,
  status: RunSettings,
  commands: [
    {
      id: 'run.start',
      title: 'Run',
      key: 'Mod+Enter',
      ...STARTS_TASK,
      run() {
        performance.mark('run-pressed');
        return runByHand();
      },
    },
    {
      id: 'run.guards',
      title: 'Guard Bands',
      menu: 'Run',
      section: 90,
      checked: () => useRunSettings.getState().guards,
      run: toggleGuards,
    },
  ],
  settings: [{ title: 'Run', topic: 'errors.md', settings: [TIMEOUT, GUARDS] }],
  start: () => useRunSettings.subscribe(updateMenu),
};
