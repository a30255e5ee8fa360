import { useRef, useState, type PointerEvent, type RefObject } from 'react';
import { idOf } from '../../shared/trace/layout';
import { clamp, spanOf, type TimeRange } from '../../shared/trace/viewport';
import { wheelGesture, DRAG_THRESHOLD, type Point } from '../ui/gestures';
import { useWheel } from '../ui/useWheel';
import { barAt, type Bar } from './geometry/bars';
import { anchor } from './motion';
import { RULER_HEIGHT, type Viewport } from './viewport';
import { selectEvent, selectRange } from './selection';
import { panBy, zoomBy } from './view';

interface Pointer {
  readonly inWindow: Point;
  readonly inCanvas: Point;
}

const pointerOf = ({ clientX, clientY, nativeEvent }: PointerEvent): Pointer => ({
  inWindow: { x: clientX, y: clientY },
  inCanvas: { x: nativeEvent.offsetX, y: nativeEvent.offsetY },
});

function barUnder(
  { bars, matches = [], gutter, scrollTop }: Viewport,
  { x, y }: Point,
): Bar | undefined {
  if (x < gutter || y < RULER_HEIGHT) return undefined;
  const at = [x - gutter, y - RULER_HEIGHT + scrollTop] as const;
  return barAt(matches, ...at) ?? barAt(bars, ...at);
}

/** A drag pans. With Shift, or on the ruler, it selects a range. */
export function useGestures(
  canvas: RefObject<HTMLCanvasElement | null>,
  scroller: RefObject<HTMLElement | null>,
  viewport: Viewport,
) {
  const [pointer, setPointer] = useState<Pointer>();
  const [dragging, setDragging] = useState(false);
  /** The range so far. The tables follow only once it is let go. */
  const [draft, setDraft] = useState<TimeRange>();
  const pressed = useRef<{ at: Point; rangeFrom?: number }>(undefined);
  const shareAt = (x: number) => clamp((x - viewport.gutter) / viewport.plotWidth, 0, 1);
  const timeAt = (x: number) => viewport.view.from + shareAt(x) * spanOf(viewport.view);

  useWheel(canvas, (event) => {
    // Over the queues' names, the wheel scrolls the tracks.
    if (event.offsetX < viewport.gutter) return;
    event.preventDefault();
    const { pan, zoom } = wheelGesture(event);
    if (pan === undefined) zoomBy(zoom, shareAt(event.offsetX));
    else panBy(pan / viewport.plotWidth);
  });

  function onPointerDown(event: PointerEvent) {
    if (event.button > 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { inWindow, inCanvas } = pointerOf(event);
    const ranging = event.shiftKey || inCanvas.y < RULER_HEIGHT;
    pressed.current = { at: inWindow, rangeFrom: ranging ? timeAt(inCanvas.x) : undefined };
  }

  function onPointerMove(event: PointerEvent) {
    const now = pointerOf(event);
    setPointer(now);
    anchor.share = shareAt(now.inCanvas.x);
    if (!pressed.current) return;
    const { at, rangeFrom } = pressed.current;
    const [dx, dy] = [at.x - now.inWindow.x, at.y - now.inWindow.y];
    if (!dragging && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
    setDragging(true);
    if (rangeFrom !== undefined) {
      const time = timeAt(now.inCanvas.x);
      return setDraft({ from: Math.min(rangeFrom, time), to: Math.max(rangeFrom, time) });
    }
    pressed.current = { at: now.inWindow };
    panBy(dx / viewport.plotWidth);
    scroller.current!.scrollBy({ top: dy });
  }

  function onPointerUp(event: PointerEvent) {
    if (draft && spanOf(draft) > 0) return selectRange(draft);
    if (!pressed.current || dragging) return;
    const bar = barUnder(viewport, pointerOf(event).inCanvas);
    selectEvent(bar && idOf(bar.row, bar.event));
    if (!bar) selectRange(undefined);
  }

  function onLostPointerCapture() {
    pressed.current = undefined;
    setDragging(false);
    setDraft(undefined);
  }

  function onPointerLeave() {
    anchor.share = undefined;
    setPointer(undefined);
  }

  const bar = pointer && !dragging ? barUnder(viewport, pointer.inCanvas) : undefined;
  const onRuler = !dragging && pointer && pointer.inCanvas.y < RULER_HEIGHT;
  return {
    draft,
    hover: bar && { bar, at: pointer!.inWindow },
    cursor: draft || onRuler ? 'text' : dragging ? 'grabbing' : bar ? 'pointer' : 'grab',
    handlers: { onPointerDown, onPointerMove, onPointerUp, onLostPointerCapture, onPointerLeave },
  };
}
