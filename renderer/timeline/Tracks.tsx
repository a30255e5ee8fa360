import { AlignStartVertical, ArrowUpDown, Crosshair, X } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { IconButton } from '../ui/Button';
import { useSize } from '../ui/useSize';
import { attempt } from '../workbench/notices';
import { Legend } from './Legend';
import { Overview, TimeInView } from './Overview';
import { alignAtSelection, alignAtStarts, closeSecond, swapTraces } from './pair';
import { SourceName } from './SourceName';
import { secondOf, useTimeline, type SecondTrace, type ShownTrace } from './store';
import { TimelineCanvas } from './TimelineCanvas';
import { gutterOf } from './viewport';

function SecondBar({ second: { shown, alignedAt } }: { second: SecondTrace }) {
  const aligned = `Aligned at ${alignedAt ?? 'the starts'}`;
  return (
    <div className="timeline-second" role="group" aria-label="Second trace">
      <SourceName shown={shown} letter="B" />
      <span className="muted ellipsis" role="status" title={aligned}>
        {aligned}
      </span>
      <IconButton icon={AlignStartVertical} label="Align at the starts" onClick={alignAtStarts} />
      <IconButton
        icon={Crosshair}
        label="Align at the selected command"
        title="Align at the selected command (L)"
        onClick={() => void attempt(alignAtSelection)}
      />
      <IconButton icon={ArrowUpDown} label="Swap the traces" onClick={swapTraces} />
      <IconButton icon={X} label="Close the second trace" onClick={closeSecond} />
    </div>
  );
}

const KEPT = 'Kept. The next run or file will be drawn above this one.';

function KeptBar() {
  return (
    <div className="timeline-second">
      <span className="muted ellipsis spacer" role="status" title={KEPT}>
        {KEPT}
      </span>
      <IconButton icon={X} label="Don't keep it" onClick={closeSecond} />
    </div>
  );
}

/** The overview, the tracks of one trace or two, and the legend. All share one axis. */
export function Tracks({ shown }: { shown: ShownTrace }) {
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const second = useTimeline(secondOf);
  const kept = useTimeline((state) => !!state.second);
  const other = second?.shown;
  const gutter = useMemo(
    () => gutterOf(other ? [shown.layout, other.layout] : [shown.layout], width),
    [shown, other, width],
  );
  return (
    <div ref={ref} className="timeline-tracks">
      {/* A box that a flex box sizes is laid out with it, however it is contained. */}
      <div>
        <Overview {...{ shown, second, gutter }} />
      </div>
      <TimelineCanvas {...{ shown, gutter }} />
      {second ? <SecondBar second={second} /> : kept && <KeptBar />}
      {second && <TimelineCanvas shown={second.shown} {...{ second, gutter }} />}
      <div>
        <div className="timeline-footer">
          <Legend />
          <TimeInView shown={shown} />
        </div>
      </div>
    </div>
  );
}
