import { Table2 } from 'lucide-react';
import { isError } from '../../shared/problem';
import type { RunReport } from '../../shared/task';
import { OUT_OF_DATE, useEditedSince } from '../job/edited';
import { useProblems } from '../problems/store';
import { RunBanner, useHasRun } from '../run/RunBanner';
import { useTurn } from '../tasks/turns';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { runCommand } from '../workbench/commands';
import { ResultsToolbar } from './ResultsToolbar';
import { useResults, type Guest } from './store';
import { Viewer } from './Viewer';
import { viewStateOf } from './view-state';
import './results.css';

function whyEmpty(report: RunReport | undefined, explained: boolean): string {
  if (!report) return "Press Run to see each buffer's values.";
  if (report.stopped) return 'The run was stopped before it finished.';
  if (report.status === 'ok') return 'This job has no buffers.';
  return explained ? 'The run failed. Problems says why.' : 'The last run failed. Press Run again.';
}

function NoResults({ last }: { last: RunReport | undefined }) {
  const report = useHasRun() ? last : undefined;
  const explained = useProblems(({ bySource }) => !!bySource.run?.some(isError));
  return (
    <EmptyState icon={Table2} title={report ? 'No results' : 'No results yet'}>
      {whyEmpty(report, explained)}
    </EmptyState>
  );
}

function Caption({ guest }: { guest: Guest }) {
  const edited = useEditedSince(guest.texts);
  return (
    <p className="results-caption muted">
      {guest.caption}
      {edited && OUT_OF_DATE}
    </p>
  );
}

export function ResultsPanel() {
  const report = useResults((state) => state.report);
  const shown = useResults((state) => state.shown);
  const choices = useResults((state) => state.choices);
  const failure = useResults((state) => state.failure);
  const running = useTurn((turn) => turn.running);
  const guest = useResults((state) => state.guest);
  if (!shown) return <NoResults last={report} />;

  const viewState = viewStateOf(shown, choices);
  const { key, buffer, baseline } = shown;
  return (
    <>
      <ResultsToolbar buffers={report?.buffers ?? []} guest={guest?.buffer} {...viewState} />
      {guest?.buffer === buffer ? <Caption guest={guest} /> : <RunBanner />}
      {failure && !running && (
        <Banner action={<Button onClick={() => runCommand('run.start')}>Recompute</Button>}>
          {failure}
        </Banner>
      )}
      <Viewer
        key={JSON.stringify([key, buffer.type, buffer.shape, baseline?.name])}
        {...viewState}
      />
    </>
  );
}
