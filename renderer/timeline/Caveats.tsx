import { useMemo } from 'react';
import { correctionNote } from '../../shared/trace/clock';
import { untimedNote } from '../../shared/trace/untimed';
import { useRunCaveat } from '../run/RunBanner';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { type ShownTrace, useTimeline } from './store';

/** What could mislead a reader of this trace. */
export function Caveats({ shown: { source, trace } }: { shown: ShownTrace }) {
  const untimed = useMemo(() => untimedNote(trace), [trace]);
  const ofRun = useRunCaveat(source.kind === 'run' ? source.path : undefined);
  const caveats = [
    ofRun,
    trace.clock === 'host' && "Host times, overhead included: this driver's own are unusable.",
    correctionNote(trace),
    untimed,
    ...(source.kind === 'file' ? source.warnings : []),
  ].filter(Boolean);
  return caveats.length > 0 && <Banner>{caveats.join(' ')}</Banner>;
}

export function TransferProgress() {
  const transfer = useTimeline((state) => state.transfer);
  if (!transfer) return null;
  return (
    <div className="timeline-transfer">
      <span className="ellipsis">{transfer.title}</span>
      <progress className="spacer" aria-label={transfer.title} value={transfer.share} />
      <Button aria-label={`Stop: ${transfer.title}`} onClick={transfer.stop}>
        Stop
      </Button>
    </div>
  );
}
