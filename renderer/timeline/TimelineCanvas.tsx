import {
  type MouseEvent,
  type PointerEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { plural } from '../../shared/format';
import { barAt } from '../../shared/trace/bars';
import { eventAt } from '../../shared/trace/columns';
import type { TraceLayout } from '../../shared/trace/layout';
import { clamp } from '../../shared/trace/viewport';
import { useColorScheme } from '../ui/colorScheme';
import { usePixelRatio } from '../ui/pixelRatio';
import { useSize } from '../ui/useSize';
import { useWheel } from '../ui/useWheel';
import { drawScene } from './draw';
import { EventCard, type Point } from './EventCard';
import { KEY_HELP, navigate } from './keys';
import { readPalette } from './palette';
import { GUTTER, RULER_HEIGHT, sceneOf } from './scene';
import { fit, panBy, selectEvent, useTimeline, zoomBy, zoomToSelection } from './store';

/** A press that moves less than this is a click. */
const DRAG_THRESHOLD = 4;
const WHEEL_PIXELS_TO_DOUBLE = 200;
/** A pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_PIXELS_TO_DOUBLE = 60;

interface Pointer {
  readonly inWindow: Point;
  readonly inCanvas: Point;
}

const pointerOf = ({ clientX, clientY, nativeEvent }: MouseEvent): Pointer => ({
  inWindow: { x: clientX, y: clientY },
  inCanvas: { x: nativeEvent.offsetX, y: nativeEvent.offsetY },
});

export function TimelineCanvas({ layout }: { layout: TraceLayout }) {
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(scroller);
  const view = useTimeline((state) => state.view);
  const selected = useTimeline((state) => state.selection?.row);
  const dark = useColorScheme((state) => state.dark);
  const ratio = usePixelRatio();
  const [scrollTop, setScrollTop] = useState(0);
  const [pointer, setPointer] = useState<Pointer>();
  const [dragging, setDragging] = useState(false);
  const pressed = useRef<Point>(undefined);

  const palette = useMemo(() => readPalette(dark), [dark]);
  const scene = useMemo(
    () => sceneOf(layout, view, size, scrollTop),
    [layout, view, size, scrollTop],
  );
  const shareAt = (x: number) => clamp((x - GUTTER) / scene.plotWidth, 0, 1);
  const barUnder = ({ inCanvas: { x, y } }: Pointer) =>
    x < GUTTER || y < RULER_HEIGHT
      ? undefined
      : barAt(scene.bars, x - GUTTER, y - RULER_HEIGHT + scrollTop);
  const bar = pointer && !dragging ? barUnder(pointer) : undefined;
  const hovered = bar?.event;

  useLayoutEffect(
    () => drawScene(canvas.current!, scene, palette, ratio, { selected, hovered }),
    [scene, palette, ratio, selected, hovered],
  );

  useWheel(canvas, (event) => {
    // Over the queues' names, the wheel scrolls the tracks.
    if (event.offsetX < GUTTER) return;
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, ctrlKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
      return panBy((deltaX || deltaY) / scene.plotWidth);
    const doublings = -deltaY / (ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE);
    zoomBy(2 ** doublings, shareAt(event.offsetX));
  });

  function onPointerDown(event: PointerEvent) {
    if (event.button > 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pressed.current = pointerOf(event).inWindow;
  }

  function onPointerMove(event: PointerEvent) {
    const now = pointerOf(event);
    setPointer(now);
    if (!pressed.current) return;
    const [dx, dy] = [pressed.current.x - now.inWindow.x, pressed.current.y - now.inWindow.y];
    if (!dragging && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
    setDragging(true);
    pressed.current = now.inWindow;
    panBy(dx / scene.plotWidth);
    scroller.current!.scrollBy({ top: dy });
  }

  return (
    <div
      ref={scroller}
      className="timeline-scroller"
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div style={{ height: RULER_HEIGHT + layout.height, minHeight: '100%' }}>
        <canvas
          ref={canvas}
          style={{ ...size, cursor: dragging ? 'grabbing' : bar ? 'pointer' : 'grab' }}
          role="application"
          aria-label={`Timeline of ${plural(layout.trace.command.length, 'event')}`}
          aria-description={KEY_HELP}
          tabIndex={0}
          onKeyDown={(event) => navigate(event, pointer && shareAt(pointer.inCanvas.x))}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={(event) =>
            pressed.current && !dragging && selectEvent(barUnder(pointerOf(event))?.event)
          }
          onLostPointerCapture={() => {
            pressed.current = undefined;
            setDragging(false);
          }}
          onPointerLeave={() => setPointer(undefined)}
          onDoubleClick={bar ? zoomToSelection : fit}
        />
      </div>
      {pointer && bar && (
        <EventCard
          event={eventAt(layout.trace, bar.event)}
          others={bar.count - 1}
          at={pointer.inWindow}
        />
      )}
    </div>
  );
}
