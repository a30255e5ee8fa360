import { SlidersHorizontal } from 'lucide-react';
import { EXPORT_FORMATS, type TuneExportFormat } from '../../shared/tune/model';
import { useDocuments } from '../documents/store';
import type { Command, Feature } from '../feature';
import { useJob } from '../job/store';
import { useRun } from '../run/store';
import { CommandButton } from '../workbench/CommandButton';
import { applyChosen, canApply, canExport, exportResults } from './actions';
import { startTuning } from './search';
import { TuningPanel } from './TuningPanel';

function TuneButton() {
  const running = useRun((run) => run.running);
  const hasJob = useJob((job) => !!job.jobPath);
  return (
    <CommandButton command="tune.start" icon={SlidersHorizontal} disabled={running || !hasJob}>
      Tune
    </CommandButton>
  );
}

const canStart = () => !useRun.getState().running && !!useDocuments.getState().active;
const IN_MENU = { menu: 'Run', submenu: 'Tuning' } as const;

const exporting = (format: TuneExportFormat): Command => ({
  id: `tune.export.${format}`,
  title: `Export Tuning as ${EXPORT_FORMATS[format].title}…`,
  ...IN_MENU,
  enabled: canExport,
  run: () => exportResults(format),
});

export const feature: Feature = {
  order: 34,
  toolbar: TuneButton,
  commands: [
    {
      id: 'tune.start',
      title: 'Tune',
      menu: 'Run',
      key: 'Mod+Shift+G',
      enabled: canStart,
      run: () => startTuning(),
    },
    {
      id: 'tune.fresh',
      title: 'Tune from Scratch',
      ...IN_MENU,
      enabled: canStart,
      run: () => startTuning({ fresh: true }),
    },
    {
      id: 'tune.apply',
      title: 'Apply Tuned Configuration',
      ...IN_MENU,
      enabled: () => canApply(),
      run: applyChosen,
    },
    exporting('csv'),
    exporting('t4'),
  ],
  panels: [{ id: 'tuning', title: 'Tuning', group: 'left', component: TuningPanel }],
};
