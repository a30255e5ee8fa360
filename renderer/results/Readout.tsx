import { formatBytes, formatShape } from '../../shared/format';
import type { QueryOf } from '../../shared/results/queries';
import { viewOf } from '../../shared/types/scalars';
import { usePointer } from './pointer';
import { useResults } from './store';
import { formatDifference, formatFigure, formatPosition, laneDifference, laneText } from './text';
import { useQuery, type QueryResult } from './useQuery';
import type { ViewProps } from './view-state';
import { VIEWS } from './views';

/** `[3, 17] = 0.25`. In an image it has every channel, and elsewhere the lane on show. */
function describe(
  { shown, view, lane }: ViewProps,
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
  const text = `${formatPosition(query.start / query.columns, shape)}${name ? `.${name}` : ''} = ${textOf(value)}`;
  if (!baseline || !answer.baseline) return text;
  const base = viewOf(answer.baseline);
  const differences = lanes.map((lane) => formatDifference(laneDifference(value, base, lane)));
  return `${text} · ${baseline.name} ${textOf(base)} · Δ ${list(differences)}`;
}

function overview({ shown: { buffer, baseline }, summaries }: ViewProps): string {
  const { type, shape, length } = buffer;
  const parts = [`${type.name}[${formatShape(shape)}]`, formatBytes(length * type.size)];
  const filled = [...(summaries?.of.values() ?? [])].filter(({ finite }) => finite);
  if (filled.length && type.kind !== 'struct') {
    const ends = [Math.min(...filled.map((s) => s.min)), Math.max(...filled.map((s) => s.max))];
    const range = [...new Set(ends)].map((end) => formatFigure(end, 4)).join(' to ');
    parts.push(baseline ? `Δ ${range}` : range);
  }
  return parts.join(' · ');
}

/** The exact value under the pointer, else the selected one, else what the buffer is. */
export function Readout(viewState: ViewProps) {
  const { shown, view, sheet } = viewState;
  const over = usePointer((pointer) => pointer.over);
  const selected = useResults((state) => state.selection?.row);
  const index = over ?? (view !== 'table' && VIEWS[view].showsElements ? selected : undefined);
  const wanted = typeof index === 'number' && index < shown.buffer.length;
  const element = useQuery(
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
    <span className="spacer ellipsis" role="status" aria-label="Value" title={text}>
      {text}
    </span>
  );
}
