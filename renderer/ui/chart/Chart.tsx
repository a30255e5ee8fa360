import { useRef } from 'react';
import type { Point } from '../gestures';
import { useSize } from '../useSize';
import type { Axis } from './axis';
import { drawFrame, frameOf, type Frame } from './frame';
import type { ChartPalette } from './palette';
import { ChartCanvas } from './ChartCanvas';

interface Props {
  readonly label: string;
  readonly x: Axis;
  readonly y: Axis;
  /** Draws the data over the axes. It is clipped to the plot. */
  readonly draw: (context: CanvasRenderingContext2D, frame: Frame, palette: ChartPalette) => void;
  /** Makes x zoom and pan. It gets the stretch to show, or `undefined` for everything. */
  readonly onView?: (view: Pick<Axis, 'from' | 'to'> | undefined) => void;
  /** The shortest stretch of x to zoom to. */
  readonly minSpan?: number;
  /** These two get a point in the axes' values. */
  readonly onHover?: (at: Point | undefined, frame: Frame) => void;
  readonly onPick?: (at: Point, frame: Frame) => void;
  readonly onStep?: (by: Point) => void;
}

/** Two axes around whatever `draw` draws. It fills its flex parent. */
export function Chart({ label, x, y, draw, onView, minSpan = 0, onHover, onPick, onStep }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const frame = frameOf(size, x, y);
  const { left, right, top, bottom } = frame;

  const inside = (at: Point) => at.x >= left && at.x <= right && at.y <= bottom;
  const valuesAt = (at: Point) => ({ x: frame.x.valueAt(at.x), y: frame.y.valueAt(at.y) });
  const show = (from: number, to: number) =>
    onView?.({ from: frame.x.valueAt(from), to: frame.x.valueAt(to) });

  function zoom(wanted: number, at: Point) {
    const factor = Math.min(wanted, (x.to - x.from) / minSpan);
    show(at.x + (left - at.x) / factor, at.x + (right - at.x) / factor);
  }

  return (
    <ChartCanvas
      {...{ label, box, size, onStep }}
      draw={(context, palette) => {
        drawFrame(context, frame, palette);
        context.rect(left, top - 6, right - left, bottom - top + 6);
        context.clip();
        context.beginPath();
        draw(context, frame, palette);
      }}
      onZoom={onView && zoom}
      onPan={onView && ((by) => show(left + by.x, right + by.x))}
      onFit={() => onView?.(undefined)}
      onHover={(at) => onHover?.(at && inside(at) ? valuesAt(at) : undefined, frame)}
      onPick={(at) => inside(at) && onPick?.(valuesAt(at), frame)}
    />
  );
}
