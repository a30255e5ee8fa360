import { useMemo } from 'react';
import { formatBytes, formatCount } from '../../shared/format';
import { commandOf } from '../../shared/trace/events';
import type { Group } from '../../shared/trace/groups';
import type { TraceLayout } from '../../shared/trace/layout';
import { type Sort, sortRecords } from '../../shared/trace/listing';
import { formatTimeShare } from '../../shared/trace/tallies';
import { formatRunningTime } from '../../shared/trace/untimed';
import { type Column, VirtualTable } from '../ui/VirtualTable';
import { useBackground } from './background';
import { MOST_TEXT_WIDTH, SWATCH_WIDTH } from './CommandsTable';
import { groupedEvents } from './listing';
import { revealEvent } from './selection';
import { sortingBy } from './sorting';
import { type GroupKey, useTimeline } from './store';
import { Swatch } from './Swatch';
import { zoomToSelection } from './view';

function columnsOf(groups: readonly Group[], sort: Sort<GroupKey>): Column[] {
  const by = sortingBy(sort, (groupSort) => useTimeline.setState({ groupSort }));
  const column = (
    title: string,
    key: GroupKey | undefined,
    text: (group: Group) => string,
  ): Column => ({
    title,
    sort: key && by(key),
    width: Math.min(
      MOST_TEXT_WIDTH,
      groups.reduce((most, group) => Math.max(most, text(group).length), title.length),
    ),
    className: key === 'label' || key === 'type' ? undefined : 'number',
    text: (row) => text(groups[row]!),
  });
  const duration = (title: string, key: 'total' | 'median' | 'p95') =>
    column(title, key, (group) => formatRunningTime(Math.round(group[key])));
  const all = groups.reduce((sum, { total }) => sum + (total || 0), 0);
  const label = column('Label', 'label', ({ label }) => label);
  return [
    {
      ...label,
      width: label.width + SWATCH_WIDTH,
      grow: true,
      icon: (row) => <Swatch of={groups[row]!} />,
    },
    column('Count', 'count', ({ count }) => formatCount(count)),
    duration('Total', 'total'),
    column('Share', undefined, ({ total }) =>
      Number.isNaN(total) ? '' : formatTimeShare(total, all),
    ),
    duration('Median', 'median'),
    duration('p95', 'p95'),
    column('Size', 'bytes', ({ bytes }) => (bytes ? formatBytes(bytes) : '')),
    column('Type', 'type', ({ type }) => type.replace('CL_COMMAND_', '')),
  ];
}

/** A row stands for its slowest command: choosing it selects that one. */
export function GroupsTable({ layout, passing }: { layout: TraceLayout; passing: Uint32Array }) {
  useBackground();
  const { trace } = layout;
  const selection = useTimeline((state) => state.selection);
  const sort = useTimeline((state) => state.groupSort);
  const unsorted = groupedEvents(layout, passing);
  const groups = useMemo(() => sortRecords(unsorted ?? [], sort), [unsorted, sort]);
  const columns = useMemo(() => columnsOf(groups, sort), [groups, sort]);
  const target = useMemo(() => {
    const selected = selection && commandOf(trace, selection.id);
    const row = groups.findIndex(
      ({ type, label, total }) =>
        type === selected?.type &&
        label === selected.label &&
        Number.isNaN(total) === !!selected.untimed,
    );
    return row < 0 ? undefined : { row };
  }, [trace, groups, selection]);
  return (
    <VirtualTable
      label="Command totals"
      columns={columns}
      rowCount={groups.length}
      selection={target}
      onSelect={(row) => revealEvent(groups[row]!.slowest)}
      onActivate={() => zoomToSelection()}
    />
  );
}
