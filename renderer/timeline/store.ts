import { create } from 'zustand';
import { type EventId, locate } from '../../shared/trace/events';
import type { Recording } from '../../shared/trace/file';
import { compilesOf, type Gap } from '../../shared/trace/idle';
import { layingOut, type TraceLayout } from '../../shared/trace/layout';
import type { EventKey, Sort } from '../../shared/trace/listing';
import { confine, padded, type TimeRange } from '../../shared/trace/viewport';

/** Whose run, or which file, the timeline shows. */
export type Source =
  | { readonly kind: 'run'; readonly path: string; readonly at: Date }
  | { readonly kind: 'file'; readonly path: string; readonly warnings: readonly string[] };

export interface ShownTrace extends Recording {
  readonly source: Source;
  /** More is on its way. */
  readonly live: boolean;
  readonly layout: TraceLayout;
  readonly compiles: readonly Gap[];
  /** The view that fits the commands. */
  readonly home: TimeRange;
  /** The widest view, which has all that the host did too. */
  readonly bounds: TimeRange;
}

export type GroupKey = 'label' | 'type' | 'count' | 'total' | 'median' | 'p95' | 'bytes';

export interface TimelineState {
  /** Absent while there are no events. */
  readonly shown?: ShownTrace;
  readonly view: TimeRange;
  /** Each new object is a new request to show it. */
  readonly selection?: { readonly id: EventId };
  readonly range?: TimeRange;
  readonly query: string;
  readonly grouped: boolean;
  /** What stands in the table's place, where the panel has room for only one. */
  readonly side?: 'details' | 'findings';
  readonly sort: Sort<EventKey>;
  readonly groupSort: Sort<GroupKey>;
  /** A file that is being read or written. */
  readonly transfer?: { readonly title: string; readonly share?: number; stop(): void };
}

const MARGIN = 0.035;
const SLICE_MS = 15;

export const useTimeline = create<TimelineState>(() => ({
  view: { from: 0, to: 1 },
  query: '',
  grouped: false,
  sort: { key: 'start', descending: false },
  groupSort: { key: 'total', descending: true },
}));
const { getState, setState } = useTimeline;

let latest: Recording | undefined;

/** Lets the window draw meanwhile. `undefined` if another trace has come since. */
async function layOutInSlices(recording: Recording): Promise<TraceLayout | undefined> {
  const steps = layingOut(recording.trace);
  for (let pauseAt = performance.now() + SLICE_MS; latest === recording;) {
    const { done, value } = steps.next();
    if (done) return value;
    if (performance.now() < pauseAt) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pauseAt = performance.now() + SLICE_MS;
  }
}

function prepare(
  recording: Recording,
  layout: TraceLayout,
  source: Source,
  live: boolean,
): ShownTrace {
  const home = padded(layout.extent, MARGIN);
  const whole = padded(layout.whole, MARGIN);
  const compiles = compilesOf(recording.trace, layout.busy);
  return { ...recording, source, live, layout, compiles, home, bounds: whole };
}

/** More of the same source leaves the user's view and selection as they are. */
export async function show(recording: Recording, source: Source, live = false): Promise<void> {
  latest = recording;
  if (!recording.trace.command.length) return setState({ shown: undefined });
  const layout = await layOutInSlices(recording);
  if (!layout) return;
  const { shown: before, view, selection } = getState();
  const shown = prepare(recording, layout, source, live);
  if (before?.source === source) {
    // After a fault the job is run again to find the step, and that trace may be the shorter.
    const [events, index] = locate(recording.trace, selection?.id ?? 0);
    return setState({
      shown,
      view: view === before.home ? shown.home : confine(view, shown.bounds),
      selection: index < events?.command.length ? selection : undefined,
    });
  }
  const query = before?.source.path === source.path ? getState().query : '';
  setState({ shown, view: shown.home, selection: undefined, range: undefined, query });
}
