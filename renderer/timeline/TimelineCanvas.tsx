import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { plural } from '../../shared/format';
import { eventAt } from '../../shared/trace/columns';
import { idOf } from '../../shared/trace/layout';
import { clamp } from '../../shared/trace/viewport';
import { useColorScheme } from '../ui/colorScheme';
import { usePixelRatio } from '../ui/pixelRatio';
import { useSize } from '../ui/useSize';
import { drawFrame } from './draw/frame';
import { readPalette } from './draw/palette';
import { EventCard } from './EventCard';
import { rowOf } from './geometry/walk';
import { KEY_HELP } from './keys';
import { RULER_HEIGHT, viewportOf } from './viewport';
import { useTimeline, type ShownTrace } from './store';
import { useGestures } from './useGestures';
import { fit, zoomToSelection } from './view';

export function TimelineCanvas({ shown }: { shown: ShownTrace }) {
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(scroller);
  const { view, query, selection, range: chosen } = useTimeline();
  const dark = useColorScheme((state) => state.dark);
  const ratio = usePixelRatio();
  const [scrollTop, setScrollTop] = useState(0);

  const palette = useMemo(() => readPalette(dark), [dark]);
  const viewport = useMemo(
    () => viewportOf(shown, view, query, size, scrollTop),
    [shown, view, query, size, scrollTop],
  );
  const { draft, hover, cursor, handlers } = useGestures(canvas, scroller, viewport);
  const [selected, range] = [selection?.id, draft ?? chosen];
  const hovered = hover && idOf(hover.bar.row, hover.bar.event);

  useLayoutEffect(
    () => drawFrame(canvas.current!, viewport, palette, ratio, { selected, hovered, range }),
    [viewport, palette, ratio, selected, hovered, range],
  );

  useEffect(() => {
    if (!selection) return;
    const { y, height } = rowOf(useTimeline.getState().shown!.layout, selection.id);
    const { scrollTop, clientHeight } = scroller.current!;
    const least = y + height + RULER_HEIGHT + 2 - clientHeight;
    scroller.current!.scrollTo({ top: clamp(scrollTop, least, y - 3) });
  }, [selection]);

  return (
    <div
      ref={scroller}
      className="timeline-scroller"
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div style={{ height: RULER_HEIGHT + shown.layout.height, minHeight: '100%' }}>
        <canvas
          ref={canvas}
          style={{ ...size, cursor }}
          role="application"
          aria-label={`Timeline of ${plural(shown.trace.command.length, 'event')}`}
          aria-description={KEY_HELP}
          tabIndex={0}
          onDoubleClick={hover ? zoomToSelection : fit}
          {...handlers}
        />
      </div>
      {hover && (
        <EventCard
          event={eventAt(hover.bar.row.source, hover.bar.event)}
          others={hover.bar.count - 1}
          at={hover.at}
        />
      )}
    </div>
  );
}
