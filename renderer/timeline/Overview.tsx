import { memo, useLayoutEffect, useRef, type PointerEvent } from 'react';
import { formatDuration } from '../../shared/format';
import { runningTime } from '../../shared/trace/events';
import type { TraceLayout } from '../../shared/trace/layout';
import { clamp, padded, spanOf, type TimeRange } from '../../shared/trace/viewport';
import { useColorScheme } from '../ui/colorScheme';
import { readPalette } from './draw/palette';
import { loadOf } from './geometry/load';
import { formatInstant } from './geometry/ruler';
import { useTimeline, type ShownTrace } from './store';
import { fit, setView } from './view';

const BUCKETS = 512;
const LEVELS = 28;
/** So that the briefest command leaves a mark. */
const LEAST_LEVELS = 3;
const MOST_CHARACTERS = 26;
const DRAG_THRESHOLD = 3;

/** How busy the device was through the run, by kind of command. */
const Load = memo(function Load({ layout }: { layout: TraceLayout }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dark = useColorScheme((state) => state.dark);
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    const { kinds } = readPalette(dark);
    const loads = [...loadOf(layout.trace, layout.extent, BUCKETS)];
    context.clearRect(0, 0, BUCKETS, LEVELS);
    for (let x = 0; x < BUCKETS; x++) {
      const total = loads.reduce((sum, [, load]) => sum + load[x]!, 0);
      const scale = total && clamp(total * LEVELS, LEAST_LEVELS, LEVELS) / total;
      let y = LEVELS;
      for (const [kind, load] of loads) {
        context.fillStyle = kinds[kind];
        context.fillRect(x, y, 1, -load[x]! * scale);
        y -= load[x]! * scale;
      }
    }
  }, [layout, dark]);
  return <canvas ref={canvas} width={BUCKETS} height={LEVELS} />;
});

/** The whole run's length, or the part of it in view. */
function describeView({ layout, home }: ShownTrace, view: TimeRange): string {
  if (view === home) return `${formatDuration(spanOf(layout.extent))} in all`;
  const magnitude = Math.max(view.to, -view.from);
  const instant = (time: number) => formatInstant(time, spanOf(view) / 20, magnitude);
  const ends = `${instant(view.from)} to ${instant(view.to)}`;
  return ends.length <= MOST_CHARACTERS ? ends : `${formatDuration(Math.round(spanOf(view)))} wide`;
}

/** The whole run in a strip. Drag the window to pan, or drag beside it to make a new one. */
export function Overview({ shown }: { shown: ShownTrace }) {
  const { view, selection, range } = useTimeline();
  const { home, layout, trace } = shown;
  const all = { from: Math.min(home.from, view.from), to: Math.max(home.to, view.to) };
  const drag = useRef<{ x: number; all: TimeRange; moving?: TimeRange; moved?: boolean }>(
    undefined,
  );

  const over = ({ from, to }: TimeRange) => ({
    left: `${((from - all.from) / spanOf(all)) * 100}%`,
    width: `${((to - from) / spanOf(all)) * 100}%`,
  });

  function timeAt({ currentTarget }: PointerEvent, x: number, within: TimeRange): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return within.from + clamp((x - left) / width, 0, 1) * spanOf(within);
  }

  const shifted = ({ from, to }: TimeRange, by: number) => ({ from: from + by, to: to + by });

  function onPointerDown(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    const onWindow = (event.target as Element).matches('.window') && spanOf(view) < spanOf(all);
    drag.current = { x: event.clientX, all, moving: onWindow ? view : undefined };
  }

  function onPointerMove(event: PointerEvent) {
    if (!drag.current) return;
    const { x, all, moving } = drag.current;
    if (!(drag.current.moved ||= Math.abs(event.clientX - x) >= DRAG_THRESHOLD)) return;
    const [a, b] = [timeAt(event, x, all), timeAt(event, event.clientX, all)];
    setView(
      moving ? shifted(moving, b - a) : padded({ from: Math.min(a, b), to: Math.max(a, b) }, 0),
    );
  }

  function onPointerUp(event: PointerEvent) {
    if (!drag.current || drag.current.moved || spanOf(view) === spanOf(all)) return;
    setView(shifted(view, timeAt(event, event.clientX, all) - (view.from + view.to) / 2));
  }

  return (
    <div className="timeline-overview">
      <div
        className="strip"
        role="img"
        aria-label="Overview of the whole run"
        {...{ onPointerDown, onPointerMove, onPointerUp }}
        onLostPointerCapture={() => (drag.current = undefined)}
        onDoubleClick={fit}
      >
        <div style={over(layout.extent)}>
          <Load layout={layout} />
        </div>
        {range && <div className="range" style={over(range)} />}
        {selection && <div className="mark" style={over(runningTime(trace, selection.id))} />}
        <div className={`window ${spanOf(view) < spanOf(all) ? '' : 'whole'}`} style={over(view)} />
      </div>
      <span role="note" aria-label="Time in view">
        {describeView(shown, view)}
      </span>
    </div>
  );
}
