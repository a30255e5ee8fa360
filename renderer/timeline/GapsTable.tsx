import { useMemo } from 'react';
import { formatDuration } from '../../shared/format';
import { describeShares, endOfGap, whyNoGaps, type GapKey } from '../../shared/trace/gap-list';
import { deviceOfGap, gapById } from '../../shared/trace/gaps';
import type { TraceLayout } from '../../shared/trace/layout';
import type { Sort } from '../../shared/trace/listing';
import { spanOf } from '../../shared/trace/viewport';
import { VirtualTable, type Column } from '../ui/VirtualTable';
import { useBackground } from './background';
import { MOST_TEXT_WIDTH, startFormatOf, widestName } from './CommandsTable';
import { toggleDetails } from './keys';
import { causesOf } from './listing';
import { listedGaps, revealGap } from './selection';
import { sortingBy } from './sorting';
import { useTimeline } from './store';

const LEAST_CAUSE_WIDTH = 26;

function columnsOf(layout: TraceLayout, ids: Uint32Array, sort: Sort<GapKey>): Column[] {
  const { trace, devices, extent } = layout;
  const by = sortingBy(sort, (gapSort) => useTimeline.setState({ gapSort }));
  const gapIn = (row: number) => gapById(devices, ids[row]!);
  const instant = startFormatOf(layout);
  const device: Column = {
    title: 'Device',
    sort: by('device'),
    width: Math.min(MOST_TEXT_WIDTH, Math.max(...devices.map(({ name }) => name?.length ?? 0), 7)),
    text: (row) => deviceOfGap(devices, ids[row]!).name,
  };
  return [
    {
      title: 'Length',
      sort: by('length'),
      width: 8,
      className: 'number',
      text: (row) => formatDuration(spanOf(gapIn(row))),
    },
    {
      title: 'Spent on',
      sort: by('cause'),
      width: LEAST_CAUSE_WIDTH,
      grow: true,
      text: (row) => describeShares(causesOf(layout, gapIn(row))),
    },
    ...(devices.length > 1 ? [device] : []),
    {
      title: 'Before',
      sort: by('label'),
      width: Math.max(7, widestName(trace)),
      optional: true,
      text: (row) => endOfGap(trace, gapIn(row)),
    },
    {
      title: 'Start',
      sort: by('start'),
      width: Math.max(6, instant(extent.to).length),
      className: 'number',
      optional: true,
      text: (row) => instant(gapIn(row).from),
    },
  ];
}

/** The gaps that the search and the range leave. Choosing one zooms to it. */
export function GapsTable({ layout }: { layout: TraceLayout }) {
  useBackground();
  const gap = useTimeline((state) => state.gap);
  const sort = useTimeline((state) => state.gapSort);
  const narrowed = useTimeline(({ query, range }) => !!(query.trim() || range));
  const ids = listedGaps();
  const columns = useMemo(() => ids && columnsOf(layout, ids, sort), [layout, ids, sort]);
  const target = useMemo(() => {
    const row = gap && ids ? ids.indexOf(gap.id) : -1;
    return row < 0 ? undefined : { row };
  }, [ids, gap]);
  if (!ids || !columns) return null;
  if (!ids.length) {
    const none = narrowed ? 'No gap fits the search and the range.' : 'The device was never idle.';
    return (
      <p className="timeline-pane muted">
        {layout.devices.length ? none : whyNoGaps(layout.trace)}
      </p>
    );
  }
  return (
    <VirtualTable
      label="Gaps"
      columns={columns}
      rowCount={ids.length}
      selection={target}
      onSelect={(row) => revealGap(ids[row]!)}
      onActivate={toggleDetails}
    />
  );
}
