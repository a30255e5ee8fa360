import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { plural } from '../../shared/format';
import { eventAt } from '../../shared/trace/columns';
import { gapById, deviceOfGap } from '../../shared/trace/gaps';
import { idOf } from '../../shared/trace/layout';
import { clamp, shifted } from '../../shared/trace/viewport';
import { useColorScheme } from '../ui/colorScheme';
import { usePixelRatio } from '../ui/pixelRatio';
import { useSize } from '../ui/useSize';
import { useBackground } from './background';
import { drawFrame } from './draw/frame';
import { readPalette } from './draw/palette';
import { Card, EventCard } from './EventCard';
import { GapFacts } from './GapFacts';
import { rowOf } from './geometry/walk';
import { KEY_HELP } from './keys';
import { useTimeline, type SecondTrace, type ShownTrace, type Source } from './store';
import { useGestures } from './useGestures';
import { fit, zoomTo, zoomToSelection } from './view';
import { RULER_HEIGHT, viewportOf } from './viewport';

interface Props {
  readonly shown: ShownTrace;
  readonly gutter: number;
  /** Set if `shown` is the second of two. */
  readonly second?: SecondTrace;
}

export function TimelineCanvas({ shown, gutter, second }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(scroller);
  const state = useTimeline();
  const { view, query, colours } = state;
  const { selection } = second ?? state;
  const chosenGap = second ? undefined : state.gap;
  const dark = useColorScheme(({ dark }) => dark);
  const background = useBackground();
  const ratio = usePixelRatio();
  const [scrollTop, setScrollTop] = useState(0);

  const [offset, ruler] = second ? [second.offset, 0] : [0, RULER_HEIGHT];
  const fitted = view === state.home;
  const viewport = useMemo(() => {
    // What was worked out in the background is drawn once it is there.
    void background;
    const placement = { ...size, shown, colours, offset, ruler, gutter, scrollTop, fitted };
    return viewportOf(placement, view, query);
  }, [shown, colours, offset, ruler, gutter, fitted, view, query, size, scrollTop, background]);
  const palette = useMemo(() => (void dark, readPalette()), [dark]);
  const { draft, hover, cursor, handlers } = useGestures(canvas, scroller, viewport, !!second);
  const [selected, range, gap] = [selection?.id, draft ?? state.range, chosenGap?.id];
  const hovered = hover?.bar && idOf(hover.bar.row, hover.bar.event);
  const hoveredGap = hover?.gap?.id;

  useLayoutEffect(() => {
    const highlights = {
      selected,
      hovered,
      gap,
      hoveredGap,
      range: range && shifted(range, -offset),
    };
    drawFrame(canvas.current!, viewport, palette, ratio, highlights);
  }, [viewport, palette, ratio, selected, hovered, gap, hoveredGap, range, offset]);

  // Keeps the selection in sight, or in a new trace the first queue, however short the panel.
  // More of a run must not scroll, so this follows the source and not the layout.
  const scrolledFor = useRef<[Source, height: number]>(undefined);
  const latest = useRef(shown.layout);
  useEffect(() => void (latest.current = shown.layout));
  useEffect(() => {
    const layout = latest.current;
    const firstQueue = layout.tracks.find(({ host }) => !host)!.rows[0]!;
    const row = selection
      ? rowOf(layout, selection.id)
      : chosenGap
        ? deviceOfGap(layout.devices, chosenGap.id)
        : (scrolledFor.current?.[0] !== shown.source || scrolledFor.current[1] !== size.height) &&
          firstQueue;
    if (!row || !size.height) return;
    scrolledFor.current = [shown.source, size.height];
    const least = row.y + row.height + ruler + 2 - size.height;
    const { scrollTop } = scroller.current!;
    scroller.current!.scrollTo({ top: clamp(scrollTop, least, row.y - 3) });
  }, [selection, chosenGap, ruler, shown.source, size.height]);

  function onDoubleClick() {
    if (hover?.gap) zoomTo(shifted(gapById(shown.layout.devices, hover.gap.id), offset));
    else if (hover) zoomToSelection(second);
    else fit();
  }

  return (
    <div
      ref={scroller}
      className="timeline-scroller"
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div style={{ height: ruler + shown.layout.height, minHeight: '100%' }}>
        <canvas
          ref={canvas}
          style={{ ...size, cursor }}
          role="application"
          aria-label={`${second ? 'Second timeline' : 'Timeline'} of ${plural(shown.trace.command.length, 'event')}`}
          aria-description={KEY_HELP}
          tabIndex={0}
          onDoubleClick={onDoubleClick}
          {...handlers}
        />
      </div>
      {hover?.bar && (
        <EventCard
          event={eventAt(hover.bar.row.source, hover.bar.event)}
          others={hover.bar.count - 1}
          at={hover.at}
        />
      )}
      {hover?.gap && (
        <Card at={hover.at}>
          <GapFacts layout={shown.layout} gap={hover.gap} />
        </Card>
      )}
    </div>
  );
}
