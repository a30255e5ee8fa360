import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { RunButtons, TimeoutField } from './RunControls';
import { RunStatus } from './RunStatus';
import { startRun, stopRun } from './start';
import { useRun } from './store';

const isRunning = () => useRun.getState().running;

export const feature: Feature = {
  order: 20,
  toolbar: RunButtons,
  toolbarEnd: TimeoutField,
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
  ],
};
