import { formatBytes, formatCount, formatShape } from '../../shared/format';
import type { QueryOf } from '../../shared/results/queries';
import { viewOf } from '../../shared/types/scalars';
import { formatDifference, formatFigure, formatPosition, laneDifference, laneText } from './text';
import { selectedIn, usePointed, type ViewProps } from './tile-props';
import { useQuery, type QueryResult } from './useQuery';
import { VIEWS } from './views';

/** `[3, 17] = 0.25`. In an image it has every channel, and elsewhere the lane on show. */
function describe(
  { shown, view, lane, several }: ViewProps,
  { query, answer }: QueryResult<QueryOf<'block'>>,
) {
  const { buffer, baseline } = shown;
  const members = view === 'image' ? shown.lanes : [shown.lanes[lane]!];
  const lanes = Array.from({ length: query.columns }, (_, i) =>
    members.map((member) => ({ ...member, offset: member.offset + i * buffer.type.size })),
  ).flat();
  const list = (texts: string[]) => (texts.length > 1 ? `(${texts.join(', ')})` : texts[0]);
  const textOf = (element: DataView) => list(lanes.map((lane) => laneText(element, lane)));

  const shape = query.columns > 1 ? buffer.shape.slice(0, -1) : buffer.shape;
  const name = lanes.length === 1 && lanes[0]!.name;
  const value = viewOf(answer.values);
  const place = formatPosition(query.start / query.columns, shape) + (name ? `.${name}` : '');
  const text = `${place} = ${textOf(value)}`;
  if (!baseline || !answer.baseline) return text;
  const base = viewOf(answer.baseline);
  const differences = lanes.map((lane) => formatDifference(laneDifference(value, base, lane)));
  if (several) return `${place} Δ ${list(differences)}`;
  return `${text} · ${baseline.name} ${textOf(base)} · Δ ${list(differences)}`;
}

function overview({ shown: { buffer, baseline, lanes }, summaries, several }: ViewProps): string {
  const { type, shape, length } = buffer;
  const counted = [...(summaries?.of.values() ?? [])];
  const parts = [`${type.name}[${formatShape(shape)}]`];
  if (!several) parts.push(formatBytes(length * type.size));
  else if (baseline && counted.length === lanes.length) {
    const count = counted.reduce((sum, { nonzero }) => sum + nonzero.count, 0);
    if (!count) return 'No difference';
    parts[0] = `${formatCount(count)} ${count === 1 ? 'differs' : 'differ'}`;
  }
  const filled = counted.filter(({ finite }) => finite);
  if (filled.length && type.kind !== 'struct') {
    const ends = [Math.min(...filled.map((s) => s.min)), Math.max(...filled.map((s) => s.max))];
    const range = [...new Set(ends)].map((end) => formatFigure(end, 4)).join(' to ');
    parts.push(baseline ? `Δ ${range}` : range);
  }
  return parts.join(' · ');
}

/** The exact value under the pointer, else the selected one, else what the buffer is. */
export function Readout(viewState: ViewProps) {
  const { board, shown, view, sheet, several } = viewState;
  const over = usePointed(viewState);
  const showsSelection = (several || view !== 'table') && VIEWS[view].showsElements;
  const index = over ?? (showsSelection ? selectedIn(viewState) : undefined);
  const wanted = typeof index === 'number' && index < shown.buffer.length;
  const element = useQuery(
    board,
    wanted
      ? {
          kind: 'block',
          ...shown.valuesRef,
          start: index - (index % sheet.group),
          columns: sheet.group,
          rows: 1,
          stride: 1,
        }
      : undefined,
  );
  const text =
    typeof over === 'string'
      ? over
      : wanted && element
        ? describe(viewState, element)
        : overview(viewState);
  return (
    <span
      className={several ? 'results-readout' : 'spacer ellipsis'}
      role="status"
      aria-label="Value"
      title={text}
    >
      {text}
    </span>
  );
}
