import { useRef, useState, type PointerEvent, type RefObject } from 'react';
import type { Gap } from '../../shared/trace/gaps';
import { idOf } from '../../shared/trace/layout';
import { clamp, spanOf, type TimeRange } from '../../shared/trace/viewport';
import { wheelGesture, DRAG_THRESHOLD, type Point } from '../ui/gestures';
import { useWheel } from '../ui/useWheel';
import { barAt, type Bar } from './geometry/bars';
import { gapNear } from './geometry/idle';
import { anchor } from './motion';
import { selectInSecond } from './pair';
import type { Viewport } from './viewport';
import { selectEvent, selectGap, selectRange } from './selection';
import { panBy, zoomBy } from './view';

interface Pointer {
  readonly inWindow: Point;
  readonly inCanvas: Point;
}

const pointerOf = ({ clientX, clientY, nativeEvent }: PointerEvent): Pointer => ({
  inWindow: { x: clientX, y: clientY },
  inCanvas: { x: nativeEvent.offsetX, y: nativeEvent.offsetY },
});

/** How far from a gap the pointer may be. */
const REACH = 2;

function under(viewport: Viewport, point: Point): { bar?: Bar; gap?: Gap } | undefined {
  const { bars, matches = [], devices, gutter, ruler, scrollTop, view, plotWidth } = viewport;
  if (point.x < gutter || point.y < ruler) return undefined;
  const [x, y] = [point.x - gutter, point.y - ruler + scrollTop];
  const bar = barAt(matches, x, y) ?? barAt(bars, x, y);
  if (bar) return { bar };
  const device = devices.find((row) => y >= row.y && y <= row.y + row.height);
  const pixel = spanOf(view) / plotWidth;
  const gap = device && gapNear(device, view.from + x * pixel, REACH * pixel);
  return gap && { gap };
}

/** A drag pans. With Shift, or on the ruler, it selects a range. */
export function useGestures(
  canvas: RefObject<HTMLCanvasElement | null>,
  scroller: RefObject<HTMLElement | null>,
  viewport: Viewport,
  second: boolean,
) {
  const [pointer, setPointer] = useState<Pointer>();
  const [dragging, setDragging] = useState(false);
  /** The range so far. The tables follow only once it is let go. */
  const [draft, setDraft] = useState<TimeRange>();
  const pressed = useRef<{ at: Point; rangeFrom?: number }>(undefined);
  const shareAt = (x: number) => clamp((x - viewport.gutter) / viewport.plotWidth, 0, 1);
  const timeAt = (x: number) =>
    viewport.view.from + viewport.offset + shareAt(x) * spanOf(viewport.view);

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
    const ranging = event.shiftKey || inCanvas.y < viewport.ruler;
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
    const { bar, gap } = under(viewport, pointerOf(event).inCanvas) ?? {};
    const id = bar && idOf(bar.row, bar.event);
    if (second) selectInSecond(id);
    else if (gap) selectGap(gap.id);
    else selectEvent(id);
    if (!bar && !gap) selectRange(undefined);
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

  const found = pointer && !dragging ? under(viewport, pointer.inCanvas) : undefined;
  const onRuler = !dragging && pointer && pointer.inCanvas.y < viewport.ruler;
  return {
    draft,
    hover: found && { ...found, at: pointer!.inWindow },
    cursor: draft || onRuler ? 'text' : dragging ? 'grabbing' : found ? 'pointer' : 'grab',
    handlers: { onPointerDown, onPointerMove, onPointerUp, onLostPointerCapture, onPointerLeave },
  };
}
