import { showDocument } from '../documents/store';
import type { Feature } from '../feature';
import { activeJob } from '../job/active';
import { followJob, applyJobFix } from './document';
import { followBody } from './guesses';
import { stepHistory } from './history';
import { canInfer, resetJob } from './inference';
import { LaunchPanel } from './LaunchPanel';
import { followPreview } from './preview';
import { PreviewButton } from './PreviewButton';
import { PreviewDialog } from './PreviewDialog';

const hasJob = () => !!activeJob()?.text;

export const feature: Feature = {
  order: 40,
  panels: [
    {
      id: 'launch',
      title: 'Launch',
      docks: { write: 'side', debug: 'side', measure: 'right' },
      narrow: true,
      component: LaunchPanel,
    },
  ],
  overlay: PreviewDialog,
  problemButtons: PreviewButton,
  fixJob: applyJobFix,
  commands: [
    {
      id: 'launch.text',
      title: 'Edit the Job as Text',
      menu: 'Run',
      enabled: hasJob,
      run: () => showDocument(activeJob()!.path),
    },
    {
      id: 'launch.undo',
      title: 'Undo the Last Change to the Job',
      enabled: hasJob,
      run: () => stepHistory('undo'),
    },
    {
      id: 'launch.reset',
      title: 'Reset to Inferred Defaults',
      menu: 'Run',
      enabled: canInfer,
      run: resetJob,
    },
  ],
  start() {
    followJob();
    followBody();
    followPreview();
  },
};
