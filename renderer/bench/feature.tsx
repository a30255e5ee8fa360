import type { Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { BenchPanel } from './BenchPanel';
import { BENCH_SETTINGS } from './settings';
import { benchAgainstEntry, canSaveBaseline, saveBaseline, startBench } from './store';

export const feature: Feature = {
  order: 33,
  settings: [BENCH_SETTINGS],
  commands: [
    { id: 'bench.start', title: 'Bench', key: 'Mod+Shift+B', ...STARTS_TASK, run: startBench },
    {
      id: 'bench.againstEntry',
      title: 'Bench against the Selected Entry',
      ...STARTS_TASK,
      run: benchAgainstEntry,
    },
    {
      id: 'bench.saveBaseline',
      title: 'Save Baseline File…',
      menu: 'Run',
      enabled: () => canSaveBaseline(),
      run: saveBaseline,
    },
  ],
  panels: [{ id: 'bench', title: 'Bench', docks: { measure: 'side' }, component: BenchPanel }],
};
