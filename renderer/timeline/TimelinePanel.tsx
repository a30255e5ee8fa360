import { ChartNoAxesGantt } from 'lucide-react';
import { useRef } from 'react';
import { formatDuration } from '../../shared/format';
import { commandOf, runningTime } from '../../shared/trace/events';
import { spanOf } from '../../shared/trace/viewport';
import { useHasRun } from '../run/RunBanner';
import { EmptyState } from '../ui/EmptyState';
import { useSize } from '../ui/useSize';
import { CommandButton } from '../workbench/CommandButton';
import { Split } from '../workbench/Split';
import { contributions } from '../workbench/registry';
import { Caveats, TransferProgress } from './Caveats';
import { CommandsPane } from './CommandsPane';
import { DetailsPane } from './DetailsPane';
import { FindingsPane, useFindings } from './FindingsPane';
import { navigate } from './keys';
import { type ShownTrace, useTimeline } from './store';
import { TimelineToolbar } from './TimelineToolbar';
import { Tracks } from './Tracks';
import './timeline.css';
import './panes.css';

/** From this width, the table, the details and the findings stand side by side. */
const WIDE = 1000;
const COMPACT = 500;

/** For a screen reader, where no row of the table says it. */
function SelectionSpeech({ shown: { trace } }: { shown: ShownTrace }) {
  const id = useTimeline(({ selection, side, listing }) =>
    selection && (side || listing !== 'commands' || selection.id < 0) ? selection.id : undefined,
  );
  return (
    <div className="virtual-table-speech" aria-live="polite">
      {id !== undefined &&
        `${commandOf(trace, id).label}, ${formatDuration(spanOf(runningTime(trace, id)))}`}
    </div>
  );
}

function Timeline({ shown }: { shown: ShownTrace }) {
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const wide = width >= WIDE;
  const side = useTimeline((state) => state.side);
  const findings = useFindings(shown);

  const panes = {
    commands: <CommandsPane layout={shown.layout} compact={wide || width < COMPACT} />,
    details: <DetailsPane shown={shown} />,
    findings: <FindingsPane findings={findings} shown={shown} />,
  };
  const sideBySide = [
    { id: 'commands', min: 240, content: panes.commands },
    { id: 'details', size: '30%', min: 160, content: panes.details },
    { id: 'findings', size: '25%', min: 160, content: panes.findings },
  ];
  const below = wide ? <Split id="timeline-panes" panes={sideBySide} /> : panes[side ?? 'commands'];
  return (
    <div ref={ref} className="timeline" onKeyDown={navigate}>
      <TimelineToolbar {...{ shown, wide }} findings={findings?.length ?? 0} />
      <Caveats shown={shown} />
      {contributions('timelineBar').map((Bar, index) => (
        <Bar key={index} />
      ))}
      <div className="timeline-body">
        <Split
          id="timeline"
          orientation="vertical"
          panes={[
            { id: 'tracks', min: 60, content: <Tracks shown={shown} /> },
            { id: 'table', size: '42%', min: 0, content: below },
          ]}
        />
      </div>
      <SelectionSpeech shown={shown} />
    </div>
  );
}

function NoTimeline() {
  const hasRun = useHasRun();
  return (
    <EmptyState icon={ChartNoAxesGantt} title={hasRun ? 'No timeline' : 'No timeline yet'}>
      <p className="timeline-hint">
        {hasRun
          ? "The last run ended before any command's times were read."
          : 'Press Run to see what the device does, and when.'}
      </p>
      <CommandButton command="trace.open">Open a trace…</CommandButton>
    </EmptyState>
  );
}

export function TimelinePanel() {
  const shown = useTimeline((state) => state.shown);
  return (
    <>
      <TransferProgress />
      {shown ? <Timeline shown={shown} /> : <NoTimeline />}
    </>
  );
}
