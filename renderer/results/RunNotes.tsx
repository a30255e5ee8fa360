import { Check } from 'lucide-react';
import { plural } from '../../shared/format';
import { useHasRun } from '../run/RunBanner';
import { contributions } from '../workbench/registry';
import { Finding } from './Findings';
import { showElement, useResults } from './store';
import { selectedIn, type ViewProps } from './tile-props';

function ElementButtons(tile: ViewProps) {
  const { buffer } = tile.shown;
  const index = selectedIn(tile);
  const isOfThisJob = useHasRun();
  if (index === undefined || !buffer.output || !isOfThisJob) return null;
  return contributions('elementButtons').map((Buttons, i) => (
    <Buttons key={i} buffer={buffer.name} index={index} />
  ));
}

/** How a buffer that the run left met the job's expectation, and what can be done with its selected element. */
export function RunNotes(tile: ViewProps) {
  const { source, buffer, baseline } = tile.shown;
  const mismatch = useResults(({ report }) =>
    report?.problems.find(({ mismatch }) => mismatch?.buffer === source.id),
  )?.mismatch;
  if (source.role) return null;
  return (
    <>
      {mismatch && (
        <Finding
          text={plural(mismatch.count, 'mismatch', 'mismatches')}
          tone="error"
          title="Go to the first element outside the tolerance"
          onClick={() => showElement(mismatch, 'expected')}
        />
      )}
      {!mismatch && !baseline && buffer.hasExpected && (
        <span className="results-finding success">
          <Check size={11} aria-hidden /> As expected
        </span>
      )}
      <ElementButtons {...tile} />
    </>
  );
}
