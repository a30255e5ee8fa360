import { SlidersHorizontal } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { baseName } from '../../shared/paths';
import { rowsOf } from '../../shared/tune/rows';
import { endingText, tuningCaveats } from '../../shared/tune/verdict';
import { useJob } from '../job/store';
import { useTurn } from '../tasks/turns';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { useSize } from '../ui/useSize';
import { usePanelShown } from '../workbench/layout';
import { DeviceBar } from './DeviceBar';
import { HeatMap } from './HeatMap';
import { ParallelAxes } from './ParallelAxes';
import { ProgressChart } from './ProgressChart';
import { refreshPlan } from './search';
import { SpaceForm } from './SpaceForm';
import { useTune, VIEWS, type ViewName } from './store';
import { TrialTable } from './TrialTable';
import { TuningFooter } from './TuningFooter';
import { TuningToolbar } from './TuningToolbar';
import './tuning.css';

/** The least width for the table beside a chart, and the least height for it above one. */
const [WIDE, TALL] = [860, 440];

const CHARTS = { progress: ProgressChart, heat: HeatMap, parallel: ParallelAxes };

/** Looks for saved results after each build, while the panel is in front and nothing runs. */
function useSavedResults(): void {
  const shown = usePanelShown('tuning');
  const { jobPath, buildCount, building } = useJob();
  const searching = useTune((tune) => !!tune.progress);
  const stale = useTune((tune) => tune.jobPath !== jobPath) && !searching;
  useEffect(() => {
    const idle = !building && !useTurn.getState().running;
    if (shown && (stale || idle)) void refreshPlan();
  }, [shown, stale, buildCount, building]);
}

export function TuningPanel() {
  const report = useTune((tune) => tune.report);
  const searching = useTune((tune) => !!tune.progress);
  const chosen = useTune((tune) => tune.view);
  const tuned = useTune((tune) => tune.jobPath);
  const otherJob = useJob((job) => job.jobPath !== tuned);
  const outdated = useTune((tune) => tune.outdated);
  const body = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(body);
  const wide = width >= Math.max(WIDE, 1.5 * height);
  const tall = !wide && height >= TALL;
  const rows = useMemo(() => (report ? rowsOf(report) : []), [report]);
  const caveats = useMemo(
    () =>
      report
        ? [...tuningCaveats(report), ...(report.ended === 'scarce' ? [endingText(report)] : [])]
        : [],
    [report],
  );
  useSavedResults();

  const views = (Object.keys(VIEWS) as ViewName[]).filter(
    (name) => !(wide || tall) || name !== 'trials',
  );
  const view = views.includes(chosen) ? chosen : 'progress';
  const axes = rows.length ? report?.space?.axes : undefined;
  const ChartView = view === 'trials' || view === 'space' ? undefined : CHARTS[view];
  return (
    <>
      <TuningToolbar views={axes ? views : []} view={view} />
      <DeviceBar />
      {searching && otherJob && <Banner>This search is of {baseName(tuned!)}.</Banner>}
      {!searching && caveats.length > 0 && <Banner>{caveats.join(' ')}</Banner>}
      {outdated && (
        <Banner>The job has an error. These results may not hold once it is mended.</Banner>
      )}
      <div ref={body} className={`tuning-body ${tall ? 'tall' : ''}`}>
        {axes && (wide || (tall && ChartView) || view === 'trials') && (
          <TrialTable {...{ rows, axes }} />
        )}
        {axes && ChartView && <ChartView {...{ rows, axes }} />}
        {!axes && searching && (
          <EmptyState icon={SlidersHorizontal} title="Building the first candidates" />
        )}
        {(axes ? view === 'space' : !searching) && <SpaceForm untried={!axes} />}
      </div>
      {(axes || searching) && <TuningFooter rows={rows} />}
    </>
  );
}
