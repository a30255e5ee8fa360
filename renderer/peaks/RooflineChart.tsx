import { formatRate } from '../../shared/format';
import type { Figures } from '../../shared/peaks/model';
import { hasNoisyRoofs } from '../../shared/peaks/noise';
import { PRECISIONS, roofsOf, type Placement, type Roofs } from '../../shared/peaks/roofline';
import { Chart } from '../ui/chart/Chart';
import type { Frame } from '../ui/chart/frame';
import type { ChartPalette } from '../ui/chart/palette';
import type { Point } from '../ui/gestures';
import { rooflineAxes, spotOf } from './plot';

type Context = CanvasRenderingContext2D;

const PICK_RADIUS = 16;
const LINE_HEIGHT = 11;

const pixelOf = (frame: Frame, { x, y }: Point): Point => ({
  x: frame.x.pixelOf(x),
  y: frame.y.pixelOf(y),
});

const roofAt = ({ bytesPerSecond, flopsPerSecond }: Roofs, x: number): Point => ({
  x,
  y: Math.min(flopsPerSecond, x * bytesPerSecond),
});

/** Its left end, its ridge and its right end. */
const cornersOf = (frame: Frame, roofs: Roofs) =>
  [frame.x.valueAt(frame.left), roofs.ridge, frame.x.valueAt(frame.right)].map((x) =>
    pixelOf(frame, roofAt(roofs, x)),
  ) as [Point, Point, Point];

function drawRoof(context: Context, frame: Frame, roofs: Roofs, name: string, above: boolean) {
  const corners = cornersOf(frame, roofs);
  context.beginPath();
  for (const { x, y } of corners) context.lineTo(x, y);
  context.stroke();
  context.textAlign = 'right';
  const label = `${name} ${formatRate(roofs.flopsPerSecond, 'FLOP/s')}`;
  context.fillText(label, frame.right - 4, corners[2].y + (above ? -9 : 11));
}

function labelSlope(context: Context, frame: Frame, roofs: Roofs, mark: string) {
  const [from, to] = cornersOf(frame, roofs);
  context.save();
  context.translate(from.x, from.y);
  context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  context.textAlign = 'left';
  context.fillText(formatRate(roofs.bytesPerSecond, 'B/s') + mark, 12, -9);
  context.restore();
}

function drawKernel(
  context: Context,
  { x, y }: Point,
  radius: number,
  colour: string,
  palette: ChartPalette,
) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.strokeStyle = palette.background;
  context.stroke();
  context.fill();
}

/** To the left of its point if there is room, unless it would cover a name that is there already. */
function nameVersions(
  context: Context,
  frame: Frame,
  points: readonly (Point & { name: string })[],
) {
  const taken: (Point & { width: number })[] = [];
  context.textAlign = 'left';
  for (const { x: across, y, name } of points) {
    const { width } = context.measureText(name);
    const x = across - width - 7 > frame.left ? across - width - 7 : across + 7;
    const covers = (other: (typeof taken)[number]) =>
      Math.abs(other.y - y) < LINE_HEIGHT && x < other.x + other.width && other.x < x + width;
    if (taken.some(covers)) continue;
    taken.push({ x, y, width });
    context.fillText(name, x, y);
  }
}

interface Props {
  readonly figures: Figures;
  readonly placements: readonly Placement[];
  readonly selected: Placement | undefined;
  /** The placements that are of earlier versions. */
  readonly versionNames: ReadonlySet<string>;
  readonly onSelect: (name: string) => void;
}

export function RooflineChart({ figures, placements, selected, versionNames, onSelect }: Props) {
  const roofs = PRECISIONS.flatMap((name) => {
    const found = roofsOf(figures, name);
    return found ? { name, ...found } : [];
  });
  const spots = placements.flatMap((placement) => {
    const spot = spotOf(placement);
    return spot ? { ...spot, name: placement.name } : [];
  });
  if (!roofs.length) return null;
  const active = roofs.find(({ name }) => name === selected?.precision) ?? roofs[0]!;
  const mark = hasNoisyRoofs(figures) ? ' (noisy)' : '';

  function draw(context: Context, frame: Frame, palette: ChartPalette) {
    context.setLineDash(mark ? [6, 4] : []);
    for (const roof of [...roofs.filter((other) => other !== active), active]) {
      context.strokeStyle = roof === active ? palette.series[0]! : palette.series[7]!;
      context.fillStyle = roof === active ? palette.text : palette.muted;
      context.lineWidth = roof === active ? 2 : 1;
      drawRoof(context, frame, roof, roof.name + mark, roof === roofs[0]);
    }
    context.setLineDash([]);
    labelSlope(context, frame, active, mark);
    const points = spots.map((spot) => ({ ...spot, ...pixelOf(frame, spot) }));
    const colourOf = (name: string) => palette.series[versionNames.has(name) ? 2 : 1]!;
    for (const point of points) drawKernel(context, point, 3, colourOf(point.name), palette);
    context.fillStyle = palette.muted;
    nameVersions(
      context,
      frame,
      points.filter(({ name }) => versionNames.has(name) && name !== selected?.name),
    );

    const spot = spots.find(({ name }) => name === selected?.name);
    if (!spot) return;
    const at = pixelOf(frame, spot);
    context.fillStyle = colourOf(spot.name);
    context.fillRect(at.x - 0.5, at.y, 1, pixelOf(frame, roofAt(active, spot.x)).y - at.y);
    drawKernel(context, at, 5, colourOf(spot.name), palette);
    const leftward = at.x + context.measureText(spot.name).width + 12 > frame.right;
    context.fillStyle = palette.text;
    context.textAlign = leftward ? 'right' : 'left';
    context.fillText(spot.name, at.x + (leftward ? -8 : 8), at.y + 8);
  }

  function pick(at: Point, frame: Frame) {
    const { x, y } = pixelOf(frame, at);
    const distance = (spot: Point) =>
      Math.hypot(pixelOf(frame, spot).x - x, pixelOf(frame, spot).y - y);
    const [nearest] = [...spots].sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest) < PICK_RADIUS) onSelect(nearest.name);
  }

  const label = ['Roofline', ...spots.map(({ name }) => name)].join(', ');
  return <Chart label={label} {...rooflineAxes(roofs, spots)} draw={draw} onPick={pick} />;
}
