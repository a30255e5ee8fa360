import { EXPORT_FORMATS, type TuneExportFormat } from '../../shared/tune/model';
import type { Command, Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { applyChosen, canApply, canExport, exportResults } from './actions';
import { startTuning } from './search';
import { TUNE_SETTINGS } from './settings';
import { TuningPanel } from './TuningPanel';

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
  settings: [TUNE_SETTINGS],
  commands: [
    { id: 'tune.start', title: 'Tune', key: 'Mod+Shift+G', ...STARTS_TASK, run: startTuning },
    {
      id: 'tune.fresh',
      title: 'Tune from Scratch',
      ...STARTS_TASK,
      ...IN_MENU,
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
  panels: [{ id: 'tuning', title: 'Tuning', docks: { measure: 'side' }, component: TuningPanel }],
};
