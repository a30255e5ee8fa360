import { useMemo } from 'react';
import { correctionNote } from '../../shared/trace/clock';
import { untimedNote } from '../../shared/trace/untimed';
import { useRunCaveat } from '../run/RunBanner';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { secondOf, type ShownTrace, useTimeline } from './store';

const caveatsOf = ({ source, trace }: ShownTrace): string[] =>
  [
    trace.clock === 'host' && "Host times, overhead included: this driver's own are unusable.",
    correctionNote(trace),
    untimedNote(trace),
    ...(source.kind === 'file' ? source.warnings : []),
  ].filter((caveat) => caveat !== false);

/** What could mislead a reader of this trace, or of the second. */
export function Caveats({ shown }: { shown: ShownTrace }) {
  const other = useTimeline((state) => secondOf(state)?.shown);
  const ofTraces = useMemo(() => {
    const lettered = (letter: string, of: ShownTrace) =>
      caveatsOf(of).map((text) => `${letter}: ${text}`);
    return other ? [...lettered('A', shown), ...lettered('B', other)] : caveatsOf(shown);
  }, [shown, other]);
  const ofRun = useRunCaveat(shown.source.kind === 'run' ? shown.source.path : undefined);
  const caveats = [ofRun, ...ofTraces].filter(Boolean);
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
