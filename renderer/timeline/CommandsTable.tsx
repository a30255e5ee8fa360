import { useMemo } from 'react';
import { formatBytes, formatShape } from '../../shared/format';
import { commandAt } from '../../shared/trace/columns';
import { kindOf } from '../../shared/trace/events';
import type { TraceLayout } from '../../shared/trace/layout';
import type { EventKey, Sort } from '../../shared/trace/listing';
import type { Command } from '../../shared/trace/model';
import { durationAt, formatRunningTime } from '../../shared/trace/untimed';
import { VirtualTable, type Column } from '../ui/VirtualTable';
import { formatInstant } from './geometry/ruler';
import { sortedEvents } from './listing';
import { revealEvent } from './selection';
import { sortingBy } from './sorting';
import { useTimeline } from './store';
import { Swatch } from './Swatch';
import { zoomToSelection } from './view';

export const MOST_TEXT_WIDTH = 28;
export const SWATCH_WIDTH = 2;
const LEAST_LABEL_WIDTH = 10;

const sizeOf = ({ global, bytes }: Command): string =>
  global ? formatShape(global) : bytes ? formatBytes(bytes) : '';

function columnsOf(
  layout: TraceLayout,
  events: Uint32Array,
  sort: Sort<EventKey>,
  compact: boolean,
): Column[] {
  const { trace, tracks, extent, meanDuration } = layout;
  const by = sortingBy(sort, (sort) => useTimeline.setState({ sort }));
  const described = (title: string, key: EventKey, text: (command: Command) => string): Column => ({
    title,
    sort: by(key),
    width: Math.min(
      MOST_TEXT_WIDTH,
      trace.commands.reduce((most, command) => Math.max(most, text(command).length), title.length),
    ),
    text: (row) => text(commandAt(trace, events[row]!)),
  });
  // Three digits would give every command late in a long run the same start.
  const instant = (time: number) => formatInstant(time, meanDuration / 10, extent.to);
  const type = described('Type', 'type', ({ type }) =>
    compact ? type.replace('CL_COMMAND_', '') : type,
  );
  const label = described('Label', 'label', ({ label }) => label);
  const queue = described('Queue', 'queue', ({ queue }) => queue);
  const queues = tracks.filter(({ host }) => !host).length;
  return [
    {
      ...type,
      width: type.width + SWATCH_WIDTH,
      icon: (row) => <Swatch kind={kindOf(commandAt(trace, events[row]!))} />,
    },
    { ...label, width: Math.min(label.width, compact ? LEAST_LABEL_WIDTH : Infinity), grow: true },
    {
      title: 'Start',
      sort: by('start'),
      width: Math.max(6, instant(extent.to).length),
      className: 'number',
      text: (row) =>
        commandAt(trace, events[row]!).untimed ? '' : instant(trace.start[events[row]!]!),
    },
    {
      title: 'Duration',
      sort: by('duration'),
      width: 8,
      className: 'number',
      text: (row) => formatRunningTime(durationAt(trace, events[row]!)),
    },
    { ...described('Size', 'size', sizeOf), className: 'number muted', optional: true },
    ...(queues > 1 ? [{ ...queue, optional: true }] : []),
  ];
}

interface Props {
  readonly layout: TraceLayout;
  readonly passing: Uint32Array;
  /** There is no room for the prefix that every type has. */
  readonly compact: boolean;
}

export function CommandsTable({ layout, passing, compact }: Props) {
  const selection = useTimeline((state) => state.selection);
  const sort = useTimeline((state) => state.sort);
  const events = sortedEvents(layout.trace, passing, sort);
  const columns = useMemo(
    () => columnsOf(layout, events, sort, compact),
    [layout, events, sort, compact],
  );
  const row = useMemo(() => (selection ? events.indexOf(selection.id) : -1), [events, selection]);
  const target = useMemo(() => (selection && row >= 0 ? { row } : undefined), [row, selection]);
  return (
    <VirtualTable
      label="Commands"
      columns={columns}
      rowCount={events.length}
      selection={target}
      onSelect={(row) => revealEvent(events[row]!)}
      onActivate={zoomToSelection}
    />
  );
}
