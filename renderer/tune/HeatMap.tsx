import { useMemo, useRef } from 'react';
import { formatDuration } from '../../shared/format';
import type { Axis } from '../../shared/tune/model';
import type { ChartPalette } from '../ui/chart/palette';
import { ChartCanvas } from '../ui/chart/ChartCanvas';
import { Select } from '../ui/Field';
import type { Point } from '../ui/gestures';
import { useSize } from '../ui/useSize';
import { ChartFigure, ColourKey, colourOf } from './ChartFigure';
import { byInfluence, heatCells } from './heat';
import { speedOf, timeRange } from './rows';
import { hover, select, useTune } from './store';
import type { ViewProps } from './TrialTable';

const MARGINS = { left: 48, right: 10, bottom: 18 };
/** The least that a label needs. */
const LABEL = { width: 48, height: 13 };

function AxisChoice({
  place,
  shown,
  axes,
}: {
  place: 0 | 1;
  shown: readonly Axis[];
  axes: readonly Axis[];
}) {
  function choose(name: string) {
    const heatAxes = shown.map((axis) => (axis.name === name ? shown[place]!.name : axis.name));
    heatAxes[place] = name;
    useTune.setState({ heatAxes });
  }
  return (
    <Select
      aria-label={place ? 'Up' : 'Across'}
      value={shown[place]!.name}
      options={axes.map(({ name }) => [name, `${place ? '↑' : '→'} ${name}`])}
      onChoose={choose}
    />
  );
}

/** Each cell has the best time over all the other params. */
export function HeatMap({ rows, axes }: ViewProps) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const names = useTune((tune) => tune.heatAxes);
  const marked = useTune((tune) => tune.hovered ?? tune.selected);
  const { shown, cells, range } = useMemo(() => {
    const chosen = (names ?? []).flatMap((name) => axes.find((axis) => axis.name === name) ?? []);
    const shown = [...new Set([...chosen, ...byInfluence(rows, axes)])].slice(0, 2);
    const cells = heatCells(rows, shown[0]!, shown[1]);
    return { shown, cells, range: timeRange(cells.map(({ row }) => row)) };
  }, [rows, axes, names]);

  const [columns = [], lines = [undefined]] = shown.map(({ values }) => values);
  const bottom = size.height - MARGINS.bottom;
  const width = (size.width - MARGINS.left - MARGINS.right) / columns.length;
  const height = bottom / lines.length;
  const middleOf = (x: number, y: number) =>
    [MARGINS.left + (x + 0.5) * width, bottom - (y + 0.5) * height] as const;
  const trialAt = (at: Point) =>
    cells.find(
      ({ x, y }) =>
        x === Math.floor((at.x - MARGINS.left) / width) &&
        y === Math.floor((bottom - at.y) / height),
    )?.row.order;

  function draw(context: CanvasRenderingContext2D, palette: ChartPalette) {
    Object.assign(context, { font: palette.font, textBaseline: 'middle', textAlign: 'center' });
    const gap = Math.min(width, height) > 6 ? 1 : 0;
    for (const { x, y, row } of cells) {
      const [left, top] = middleOf(x - 0.5, y + 0.5);
      const speed = row.medianNs === undefined ? undefined : speedOf(row.medianNs, range);
      context.fillStyle = speed === undefined ? palette.grid : colourOf(speed);
      context.fillRect(left, top, width - gap, height - gap);
      context.fillStyle = speed === undefined ? palette.error : speed > 0.5 ? 'black' : 'white';
      const text =
        speed === undefined ? '×' : width >= LABEL.width && formatDuration(row.medianNs!);
      if (text && height >= LABEL.height) context.fillText(text, ...middleOf(x, y));
      if (row.order !== marked) continue;
      Object.assign(context, { strokeStyle: palette.text, lineWidth: 2 });
      context.strokeRect(left + 1, top + 1, width - gap - 2, height - gap - 2);
    }
    context.fillStyle = palette.muted;
    columns.forEach((value, x) => {
      if (x % Math.ceil((LABEL.width * 0.7) / width) === 0)
        context.fillText(String(value), middleOf(x, 0)[0], bottom + 9);
    });
    context.textAlign = 'right';
    lines.forEach((value, y) => {
      if (y % Math.ceil(LABEL.height / height) === 0)
        context.fillText(String(value ?? ''), MARGINS.left - 6, middleOf(0, y)[1]);
    });
  }

  const caption = (
    <>
      <AxisChoice place={0} {...{ shown, axes }} />
      {shown[1] && <AxisChoice place={1} {...{ shown, axes }} />}
      <span className="spacer" />
      <ColourKey range={range} />
    </>
  );
  return (
    <ChartFigure {...{ rows, caption }}>
      <ChartCanvas
        label={`Heat map of the best time by ${shown.map(({ name }) => name).join(' and ')}`}
        onHover={(at) => hover(at && trialAt(at))}
        onPick={(at) => select(trialAt(at))}
        {...{ box, size, draw }}
      />
    </ChartFigure>
  );
}
