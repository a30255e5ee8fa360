import { useMemo } from 'react';
import { formatBytes, formatDuration, formatShape } from '../../shared/format';
import { commandKind } from '../../shared/opencl/command-types';
import { commandAt } from '../../shared/trace/columns';
import type { TraceLayout } from '../../shared/trace/layout';
import type { Command } from '../../shared/trace/model';
import { formatInstant } from '../../shared/trace/ruler';
import { type Column, VirtualTable } from '../ui/VirtualTable';
import { navigate } from './keys';
import { swatchStyle } from './kinds';
import { revealEvent, useTimeline, zoomToSelection } from './store';

const MAX_LABEL_WIDTH = 28;
const SWATCH_WIDTH = 2;

const sizeOf = ({ global, bytes }: Command): string =>
  global ? formatShape(global) : bytes ? formatBytes(bytes) : '';

function columnsOf({ trace, tracks, extent, meanDuration }: TraceLayout): Column[] {
  const described = (title: string, text: (command: Command) => string): Column => ({
    title,
    width: trace.commands.reduce(
      (most, command) => Math.max(most, text(command).length),
      title.length,
    ),
    text: (row) => text(commandAt(trace, row)),
  });
  // Three digits would give every command late in a long run the same start.
  const instant = (time: number) => formatInstant(time, meanDuration / 10, extent.to);
  const type = described('Type', (command) => command.type);
  const label = described('Label', (command) => command.label);
  return [
    {
      ...type,
      width: type.width + SWATCH_WIDTH,
      icon: (row) => (
        <span className="swatch" style={swatchStyle(commandKind(commandAt(trace, row).type))} />
      ),
    },
    { ...label, width: Math.min(label.width, MAX_LABEL_WIDTH), grow: true },
    {
      title: 'Start',
      width: Math.max(6, instant(extent.to).length),
      className: 'number',
      text: (row) => instant(trace.start[row]!),
    },
    {
      title: 'Duration',
      width: 8,
      className: 'number',
      text: (row) => formatDuration(trace.end[row]! - trace.start[row]!),
    },
    { ...described('Size', sizeOf), className: 'number muted' },
    ...(tracks.length > 1 ? [described('Queue', (command) => command.queue)] : []),
  ];
}

export function CommandsTable({ layout }: { layout: TraceLayout }) {
  const selection = useTimeline((state) => state.selection);
  const columns = useMemo(() => columnsOf(layout), [layout]);
  return (
    // The table keeps its arrow keys, and passes the rest on to the canvas.
    <div
      className="timeline-commands"
      onKeyDown={(event) => event.key.startsWith('Arrow') || navigate(event)}
    >
      <VirtualTable
        label="Commands"
        columns={columns}
        rowCount={layout.trace.command.length}
        selection={selection}
        onSelect={revealEvent}
        onActivate={zoomToSelection}
      />
    </div>
  );
}
