import { Timer } from 'lucide-react';
import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { useJob } from '../job/store';
import { useRun } from '../run/store';
import { CommandButton } from '../workbench/CommandButton';
import { BenchPanel } from './BenchPanel';
import { canSaveBaseline, saveBaseline, startBench } from './start';

function BenchButton() {
  const running = useRun((run) => run.running);
  const hasJob = useJob((job) => !!job.jobPath);
  return (
    <CommandButton command="bench.start" icon={Timer} disabled={running || !hasJob}>
      Bench
    </CommandButton>
  );
}

export const feature: Feature = {
  order: 33,
  toolbar: BenchButton,
  commands: [
    {
      id: 'bench.start',
      title: 'Bench',
      menu: 'Run',
      key: 'Mod+Shift+B',
      enabled: () => !useRun.getState().running && !!useDocuments.getState().active,
      run: startBench,
    },
    {
      id: 'bench.saveBaseline',
      title: 'Save Baseline File…',
      menu: 'Run',
      enabled: () => canSaveBaseline(),
      run: saveBaseline,
    },
  ],
  panels: [{ id: 'bench', title: 'Bench', group: 'left', component: BenchPanel }],
};
