import { useEffect, useLayoutEffect } from 'react';
import { MAX_LANES } from '../../shared/results/queries';
import { useHasRun } from '../run/RunBanner';
import { markRunPainted } from '../run/store';
import { contributions } from '../workbench/registry';
import { Findings } from './Findings';
import { pointAt } from './pointer';
import { Readout } from './Readout';
import { useResults } from './store';
import { useProgress, useQuery } from './useQuery';
import { laneGroup, type ViewState } from './view-state';
import { VIEWS } from './views';

function Progress() {
  const share = useProgress((shares) => Math.min(...shares.values()));
  return (
    share <= 1 && (
      <progress className="results-progress" aria-label="Reading the buffer" value={share} />
    )
  );
}

function ElementButtons({ shown: { buffer } }: ViewState) {
  const index = useResults(({ selection }) => selection?.row);
  const isOfThisJob = useHasRun();
  if (index === undefined || index >= buffer.length || !buffer.output || !isOfThisJob) return null;
  return contributions('elementButtons').map((Buttons, i) => (
    <Buttons key={i} buffer={buffer.name} index={index} />
  ));
}

/** The view on show, over a line of findings. Its answers are of one buffer with one baseline. */
export function Viewer(viewState: ViewState) {
  const { shown, view } = viewState;
  const found = useQuery({
    kind: 'summary',
    ...shown.valuesRef,
    lanes: laneGroup(viewState, MAX_LANES),
  });
  const summaries = found && {
    current: found.current,
    of: new Map(found.query.lanes.map((lane, i) => [lane, found.answer[i]!])),
  };
  const props = { ...viewState, summaries };

  const ready = view === 'table' || found?.current;
  useLayoutEffect(() => void (ready && markRunPainted()), [shown, ready]);
  useEffect(() => () => pointAt(undefined), [view, shown]);

  const View = VIEWS[view].component;
  return (
    <>
      <div className="results-view">
        <Progress />
        <View key={view} {...props} />
      </div>
      <div className="results-footer">
        <Readout {...props} />
        <ElementButtons {...props} />
        <Findings {...props} />
      </div>
    </>
  );
}
