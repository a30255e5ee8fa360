import { Table2 } from 'lucide-react';
import type { RunReport } from '../../shared/task';
import { useRun } from '../run/store';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { runCommand } from '../workbench/commands';
import { ResultsToolbar } from './ResultsToolbar';
import { useResults } from './store';
import { Viewer } from './Viewer';
import { viewingOf } from './viewing';
import './results.css';

function whyEmpty(report: RunReport | undefined): string {
  if (!report) return "Press Run to see each buffer's values.";
  if (report.stopped) return 'The run was stopped before it finished.';
  return report.status === 'ok' ? 'This job has no buffers.' : 'The run failed. Problems says why.';
}

export function ResultsPanel() {
  const report = useResults((state) => state.report);
  const shown = useResults((state) => state.shown);
  const choices = useResults((state) => state.choices);
  const failure = useResults((state) => state.failure);
  const running = useRun((state) => state.running);
  if (!report || !shown)
    return (
      <EmptyState icon={Table2} title={report ? 'No results' : 'No results yet'}>
        {whyEmpty(report)}
      </EmptyState>
    );

  const viewing = viewingOf(shown, choices);
  const { key, buffer, baseline } = shown;
  return (
    <>
      <ResultsToolbar buffers={report.buffers} {...viewing} />
      {failure && !running && (
        <Banner action={<Button onClick={() => runCommand('run.start')}>Recompute</Button>}>
          {failure}
        </Banner>
      )}
      <Viewer key={JSON.stringify([key, buffer.type, buffer.shape, baseline?.name])} {...viewing} />
    </>
  );
}
