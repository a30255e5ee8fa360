import {
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type RefObject,
} from 'react';
import { wheelGesture, DRAG_THRESHOLD, type Point } from '../gestures';
import { usePixelRatio } from '../pixelRatio';
import type { Size } from '../useSize';
import { useWheel } from '../useWheel';
import { useChartPalette, type ChartPalette } from './palette';
import './ChartCanvas.css';

/** All in the canvas's CSS pixels. */
interface Gestures {
  /** A factor over 1 zooms in. */
  readonly onZoom?: (factor: number, at: Point) => void;
  /** The view moves by this much, so the picture moves the other way. */
  readonly onPan?: (by: Point) => void;
  readonly onFit?: () => void;
  readonly onHover?: (at: Point | undefined) => void;
  readonly onPick?: (at: Point) => void;
  /** Shift and an arrow key: each coordinate is -1, 0 or 1. */
  readonly onStep?: (by: Point) => void;
}

interface Props extends Gestures {
  readonly label: string;
  /** The element that the canvas fills, and its `useSize`. */
  readonly box: RefObject<HTMLDivElement | null>;
  readonly size: Size;
  /** Called after each render, on a cleared canvas. */
  readonly draw: (context: CanvasRenderingContext2D, palette: ChartPalette) => void;
}

const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': 2, '=': 2, w: 2, '-': 0.5, s: 0.5 };
const MOVE_KEYS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  a: { x: -1, y: 0 },
  d: { x: 1, y: 0 },
};
const KEY_HELP = 'Plus and minus zoom, the arrow keys pan, and 0 shows everything.';

const pointOf = ({ nativeEvent }: MouseEvent): Point => ({
  x: nativeEvent.offsetX,
  y: nativeEvent.offsetY,
});

/** A sharp canvas in the theme's colours, with zooming and panning by pointer and keyboard. */
export function ChartCanvas({ label, box, size, draw, ...gestures }: Props) {
  const { onZoom, onPan, onFit, onHover, onPick, onStep } = gestures;
  const canvas = useRef<HTMLCanvasElement>(null);
  const ratio = usePixelRatio();
  const palette = useChartPalette();
  const pressed = useRef<Point>(undefined);
  const [dragging, setDragging] = useState(false);

  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    context.scale(ratio, ratio);
    if (size.width && size.height) draw(context, palette);
  });

  useWheel(canvas, (event) => {
    if (!onZoom) return;
    event.preventDefault();
    const { pan, zoom } = wheelGesture(event);
    if (pan === undefined) onZoom(zoom, { x: event.offsetX, y: event.offsetY });
    else onPan?.({ x: pan, y: 0 });
  });

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const [factor, move] = [ZOOM_KEYS[key], MOVE_KEYS[key]];
    if (factor) onZoom?.(factor, { x: size.width / 2, y: size.height / 2 });
    else if (move && shiftKey) onStep?.(move);
    else if (move) onPan?.({ x: (move.x * size.width) / 5, y: (move.y * size.height) / 5 });
    else if (key === '0' || key === 'f') onFit?.();
    else return;
    event.preventDefault();
  }

  function onPointerMove(event: PointerEvent) {
    const now = pointOf(event);
    if (!pressed.current || !onPan) return onHover?.(now);
    const by = { x: pressed.current.x - now.x, y: pressed.current.y - now.y };
    if (!dragging && Math.hypot(by.x, by.y) < DRAG_THRESHOLD) return;
    setDragging(true);
    pressed.current = now;
    onPan(by);
  }

  return (
    <div ref={box} className="chart-canvas">
      <canvas
        ref={canvas}
        width={Math.round(size.width * ratio)}
        height={Math.round(size.height * ratio)}
        style={{ ...size, cursor: dragging ? 'grabbing' : 'crosshair' }}
        role={onZoom ? 'application' : 'img'}
        aria-label={label}
        aria-description={onZoom && KEY_HELP}
        tabIndex={onZoom && 0}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button > 1) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          pressed.current = pointOf(event);
        }}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => pressed.current && !dragging && onPick?.(pointOf(event))}
        onLostPointerCapture={() => {
          pressed.current = undefined;
          setDragging(false);
        }}
        onPointerLeave={() => onHover?.(undefined)}
        onDoubleClick={onFit}
      />
    </div>
  );
}
