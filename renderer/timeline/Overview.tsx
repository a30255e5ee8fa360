import { memo, useLayoutEffect, useRef, type PointerEvent } from 'react';
import { formatDuration } from '../../shared/format';
import { runningTime } from '../../shared/trace/events';
import type { TraceLayout } from '../../shared/trace/layout';
import { clamp, padded, shifted, spanOf, type TimeRange } from '../../shared/trace/viewport';
import { useColorScheme } from '../ui/colorScheme';
import { useBackground, worked } from './background';
import { shadesOf } from './colours';
import { readPalette } from './draw/palette';
import { loadOf } from './geometry/load';
import { formatInstant } from './geometry/ruler';
import { secondOf, useTimeline, type SecondTrace, type ShownTrace } from './store';
import { fit, setView } from './view';

const BUCKETS = 1024;
const LEVELS = 28;
/** So that the briefest command leaves a mark. */
const LEAST_LEVELS = 3;
const MOST_CHARACTERS = 26;
const DRAG_THRESHOLD = 3;

const loadsOf = worked(loadOf);

/** How busy the device was through the run, by colour. */
const Load = memo(function Load({ layout }: { layout: TraceLayout }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dark = useColorScheme((state) => state.dark);
  const colours = useTimeline((state) => state.colours);
  useBackground();
  const loads = loadsOf(layout, shadesOf(layout.trace, colours), BUCKETS);
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    const { bars } = readPalette();
    context.clearRect(0, 0, BUCKETS, LEVELS);
    for (let x = 0; loads && x < BUCKETS; x++) {
      const total = loads.reduce((sum, [, load]) => sum + load[x]!, 0);
      const scale = total && clamp(total * LEVELS, LEAST_LEVELS, LEVELS) / total;
      let y = LEVELS;
      for (const [token, load] of loads) {
        if (!load[x]) continue;
        context.fillStyle = bars.get(token)!.fill;
        context.fillRect(x, y, 1, -load[x]! * scale);
        y -= load[x]! * scale;
      }
    }
  }, [loads, dark]);
  return <canvas ref={canvas} width={BUCKETS} height={LEVELS} />;
});

/** The whole run's length, or the part of it in view. */
function describeView({ layout }: ShownTrace, view: TimeRange, whole: boolean): string {
  if (whole) return `${formatDuration(spanOf(layout.extent))} in all`;
  const magnitude = Math.max(view.to, -view.from);
  const instant = (time: number) => formatInstant(time, spanOf(view) / 20, magnitude);
  const ends = `${instant(view.from)} to ${instant(view.to)}`;
  return ends.length <= MOST_CHARACTERS ? ends : `${formatDuration(Math.round(spanOf(view)))} wide`;
}

export function TimeInView({ shown }: { shown: ShownTrace }) {
  const text = useTimeline((state) =>
    describeView(shown, state.view, state.view === state.home && !secondOf(state)),
  );
  return (
    <span role="note" aria-label="Time in view">
      {text}
    </span>
  );
}

interface Props {
  readonly shown: ShownTrace;
  readonly second?: SecondTrace;
  readonly gutter: number;
}

/**
 * The whole run in a strip, above the plot and as wide. Drag the window to pan, or drag beside it
 * to make a new one.
 */
export function Overview({ shown: { layout, trace }, second, gutter }: Props) {
  const { view, home, selection, range } = useTimeline();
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
      <span style={{ width: gutter }} />
      <div
        className="strip"
        role="img"
        aria-label="Overview of the whole run"
        {...{ onPointerDown, onPointerMove, onPointerUp }}
        onLostPointerCapture={() => (drag.current = undefined)}
        onDoubleClick={fit}
      >
        <div className={second && 'upper'} style={over(layout.extent)}>
          <Load layout={layout} />
        </div>
        {second && (
          <div className="lower" style={over(shifted(second.shown.layout.extent, second.offset))}>
            <Load layout={second.shown.layout} />
          </div>
        )}
        {range && <div className="range" style={over(range)} />}
        {selection && <div className="mark" style={over(runningTime(trace, selection.id))} />}
        <div className={`window ${spanOf(view) < spanOf(all) ? '' : 'whole'}`} style={over(view)} />
      </div>
    </div>
  );
}
