import { useRef } from 'react';
import { cellOf, indexAt } from '../../../shared/results/views';
import { clamp } from '../../../shared/trace/viewport';
import type { ChartPalette } from '../../ui/chart/palette';
import { ChartCanvas } from '../../ui/chart/ChartCanvas';
import type { Point } from '../../ui/gestures';
import { useSize } from '../../ui/useSize';
import { areaOf, confined, fitted, placeAt, zoomed, type Camera } from '../camera';
import { usePointed, useSelection, type ViewProps } from '../tile-props';
import { useCells } from '../useCells';
import { titleOf } from '../view-state';
import { cellText } from './cellText';
import { Legend } from './Legend';
import { useRaster, useStyle } from './useRaster';

/** A cell this wide has its value written in it. */
const LABELLED_SCALE = 48;
const MARKER_SIZE = 9;
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** Dark behind light, so that it shows on any colour. */
function outline(context: CanvasRenderingContext2D, stroke: () => void, width: number) {
  context.strokeStyle = '#000000b0';
  context.lineWidth = width;
  context.lineJoin = 'round';
  stroke();
  context.strokeStyle = context.fillStyle = '#ffffff';
  context.lineWidth = 1.5;
}

/** The heat map and the image: a pixel for each cell, painted by the worker. */
export function Picture(viewState: ViewProps) {
  const { shown, choice, view, sheet, slice, choose, select, pointAt } = viewState;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const whole = fitted(sheet, size);
  const camera = choice.camera ? confined(choice.camera, sheet, size) : whole;
  const { scale } = camera;
  const measured = size.width > 0 && size.height > 0;
  const style = useStyle(viewState);
  const raster = useRaster(
    viewState,
    style,
    measured ? areaOf(camera, size, sheet, slice) : undefined,
  );
  const { lanes, colours, range, automatic } = style;
  const pointed = usePointed(viewState, { own: false });

  const readable = measured && scale >= LABELLED_SCALE && lanes.length === 1;
  const labelled = readable ? areaOf(camera, size, sheet, slice, 4) : undefined;
  const cellAt = useCells(viewState, labelled?.step === 1 ? labelled : undefined);

  const corner = placeAt(camera, size, { x: 0, y: 0 });
  const pixelOf = (x: number, y: number) =>
    [(x - corner.x) * scale, (y - corner.y) * scale] as const;
  const look = (next: Camera) => choose({ camera: next.scale > whole.scale ? next : undefined });

  const selected = useSelection(viewState, (index) => {
    const { x, y, slice } = cellOf(index, sheet);
    const [left, top] = pixelOf(x + 0.5, y + 0.5);
    choose({ slice });
    if (choice.camera && !(left >= 0 && left <= size.width && top >= 0 && top <= size.height))
      choose({ camera: { x: x + 0.5, y: y + 0.5, scale: choice.camera.scale } });
  });

  function elementAt(pixel: Point): number | undefined {
    const { x, y } = placeAt(camera, size, pixel);
    const index = indexAt(sheet, slice, Math.floor(y), Math.floor(x));
    const inside = x >= 0 && x < sheet.width && y >= 0 && y < sheet.height;
    return inside && index < shown.buffer.length ? index : undefined;
  }

  function drawLabels(context: CanvasRenderingContext2D, palette: ChartPalette) {
    if (!labelled) return;
    context.font = palette.monoFont;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    for (let y = labelled.y; y < labelled.y + labelled.rows; y++) {
      for (let x = labelled.x; x < labelled.x + labelled.columns; x++) {
        const cell = cellAt(indexAt(sheet, slice, y, x));
        if (!cell) continue;
        const text = cellText(cell, shown.lanes[lanes[0]!]!, scale > 90 ? 6 : 3);
        const label = [text, ...pixelOf(x + 0.5, y + 0.5), scale - 4] as const;
        outline(context, () => context.strokeText(...label), 2.5);
        context.fillText(...label);
      }
    }
  }

  /** A box around a cell. The cursor of another tile also has arms, to be seen at a glance. */
  function drawMarker(context: CanvasRenderingContext2D, index: number, arms: boolean) {
    const cell = cellOf(index, sheet);
    if (cell.slice !== slice) return;
    const [x, y] = pixelOf(cell.x + 0.5, cell.y + 0.5);
    const half = Math.max(MARKER_SIZE, scale) / 2;
    context.beginPath();
    context.rect(x - half, y - half, 2 * half, 2 * half);
    for (const [dx, dy] of arms ? DIRECTIONS : []) {
      context.moveTo(x + dx * half, y + dy * half);
      context.lineTo(x + dx * (half + MARKER_SIZE), y + dy * (half + MARKER_SIZE));
    }
    outline(context, () => context.stroke(), 3.5);
    context.stroke();
  }

  function draw(context: CanvasRenderingContext2D, palette: ChartPalette) {
    if (!raster) return;
    const { x, y, step, columns, rows } = raster.area;
    context.save();
    context.rect(...pixelOf(0, 0), sheet.width * scale, Math.max(2, sheet.height * scale));
    context.clip();
    context.imageSmoothingEnabled = step * scale < 1;
    context.drawImage(raster.canvas, ...pixelOf(x, y), columns * step * scale, rows * step * scale);
    context.restore();
    drawLabels(context, palette);
    if (typeof pointed === 'number') drawMarker(context, pointed, true);
    if (selected !== undefined) drawMarker(context, selected, false);
  }

  return (
    <div className="results-picture">
      <ChartCanvas
        label={`${view === 'image' ? 'Image' : 'Heat map'} of ${titleOf(viewState)}`}
        {...{ box, size, draw }}
        onZoom={(factor, at) => look(zoomed(camera, size, factor, at))}
        onPan={(by) => look({ x: camera.x + by.x / scale, y: camera.y + by.y / scale, scale })}
        onFit={() => look(whole)}
        onHover={(at) => pointAt(at && elementAt(at))}
        onPick={(at) => {
          const index = elementAt(at);
          if (index !== undefined) select(index);
        }}
        onStep={(by) => {
          const cell = selected === undefined ? camera : cellOf(selected, sheet);
          const x = clamp(Math.floor(cell.x) + by.x, 0, sheet.width - 1);
          const y = clamp(Math.floor(cell.y) + by.y, 0, sheet.height - 1);
          pointAt(undefined);
          select(Math.min(shown.buffer.length - 1, indexAt(sheet, slice, y, x)));
        }}
      />
      <div className="results-legend-room">
        {range && automatic && (
          <Legend
            {...{ colours, range, automatic }}
            onRange={(colourRange) => choose({ colourRange })}
          />
        )}
      </div>
    </div>
  );
}
