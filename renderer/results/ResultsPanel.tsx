import { BadgeCheck, Columns3, Table2 } from 'lucide-react';
import { isError } from '../../shared/problem';
import type { RunReport } from '../../shared/task';
import { OUT_OF_DATE, useEditedSince } from '../job/edited';
import { useProblems } from '../problems/store';
import { RunBanner, useHasRun } from '../run/RunBanner';
import { markRunPainted } from '../run/store';
import { useTurn } from '../tasks/turns';
import { Banner } from '../ui/Banner';
import { Button, IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { runCommand } from '../workbench/commands';
import { canAccept } from './accept';
import { ResultsToolbar } from './ResultsToolbar';
import { RunNotes } from './RunNotes';
import { board, toggleSideBySide, useResults, type Guest } from './store';
import { Tiles } from './Tiles';

function whyEmpty(report: RunReport | undefined, explained: boolean): string {
  if (!report) return "Press Run to see each buffer's values.";
  if (report.stopped) return 'The run was stopped before it finished.';
  if (report.status === 'ok') return 'This job has no buffers.';
  return explained ? 'The run failed. Problems says why.' : 'The last run failed. Press Run again.';
}

function NoResults() {
  const last = useResults((state) => state.report);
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
  const tiles = board.useTiles((state) => state.tiles);
  const active = board.useTiles((state) => state.active);
  const failure = board.useTiles((state) => state.failure);
  const running = useTurn((turn) => turn.running);
  const guest = useResults((state) => state.guest);
  if (!tiles.length) return <NoResults />;

  const guests = tiles.filter(({ source }) => source.apart).length;
  return (
    <>
      <ResultsToolbar board={board}>
        <IconButton
          icon={BadgeCheck}
          label="Expect these values from now on…"
          disabled={!canAccept(tiles[active]!)}
          onClick={() => runCommand('results.accept')}
        />
        <IconButton
          icon={Columns3}
          label="Input, output and difference side by side"
          aria-pressed={tiles.length > 1}
          onClick={() => void toggleSideBySide()}
        />
      </ResultsToolbar>
      {guest && guests > 0 && <Caption guest={guest} />}
      {guests < tiles.length && <RunBanner />}
      {failure && !running && (
        <Banner action={<Button onClick={() => runCommand('run.start')}>Recompute</Button>}>
          {failure}
        </Banner>
      )}
      <Tiles board={board} Notes={RunNotes} onPainted={markRunPainted} />
    </>
  );
}
