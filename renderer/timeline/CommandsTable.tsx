import { useMemo } from 'react';
import { formatBytes, formatShape } from '../../shared/format';
import { commandAt, passOf } from '../../shared/trace/columns';
import type { TraceLayout } from '../../shared/trace/layout';
import type { EventKey, Sort } from '../../shared/trace/listing';
import type { Command, Trace } from '../../shared/trace/model';
import { durationAt, formatRunningTime } from '../../shared/trace/untimed';
import { VirtualTable, type Column } from '../ui/VirtualTable';
import { remembered, useBackground } from './background';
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

/** Three digits would give every command late in a long run the same start. */
export const startFormatOf =
  ({ meanDuration, extent }: TraceLayout) =>
  (time: number) =>
    formatInstant(time, meanDuration / 10, extent.to);

/** The characters that the highest pass of each depth takes, with a colon between two. */
const passWidth = remembered(({ passes = [] }: Trace) => {
  const highest = passes.map((column) => {
    let most = 0;
    for (let i = 0; i < column.length; i++) if (column[i]! > most) most = column[i]!;
    return most;
  });
  return highest.join(':').length;
});

export function widestName(trace: Trace): number {
  const label = trace.commands.reduce((most, { label }) => Math.max(most, label.length), 0);
  return Math.min(MOST_TEXT_WIDTH, label + (trace.passes ? passWidth(trace) + 2 : 0));
}

function columnsOf(
  layout: TraceLayout,
  events: Uint32Array,
  sort: Sort<EventKey>,
  compact: boolean,
): Column[] {
  const { trace, tracks, extent } = layout;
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
  const instant = startFormatOf(layout);
  const type = described('Type', 'type', ({ type }) =>
    compact ? type.replace('CL_COMMAND_', '') : type,
  );
  const label = described('Label', 'label', ({ label }) => label);
  const queue = described('Queue', 'queue', ({ queue }) => queue);
  const queues = tracks.filter(({ host }) => !host).length;
  const pass: Column = {
    title: 'Pass',
    width: Math.max(4, passWidth(trace)),
    className: 'number',
    text: (row) => passOf(trace, events[row]!).join(':'),
  };
  return [
    {
      ...type,
      width: type.width + SWATCH_WIDTH,
      icon: (row) => <Swatch of={commandAt(trace, events[row]!)} />,
    },
    { ...label, width: Math.min(label.width, compact ? LEAST_LABEL_WIDTH : Infinity), grow: true },
    ...(trace.passes ? [pass] : []),
    {
      title: 'Start',
      sort: by('start'),
      width: Math.max(6, instant(extent.to).length),
      className: 'number',
      optional: true,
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
  useBackground();
  const selection = useTimeline((state) => state.selection);
  const sort = useTimeline((state) => state.sort);
  const events = sortedEvents(layout, passing, sort);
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
      onActivate={() => zoomToSelection()}
    />
  );
}
