import { create } from 'zustand';
import type { EventId } from '../../shared/trace/events';
import type { Recording } from '../../shared/trace/file';
import { compilesOf, type Gap } from '../../shared/trace/idle';
import { layOut, type TraceLayout } from '../../shared/trace/layout';
import type { EventKey, Sort } from '../../shared/trace/listing';
import { confine, padded, type TimeRange } from '../../shared/trace/viewport';

/** Whose run, or which file, the timeline shows. */
export type Source =
  | { readonly kind: 'run'; readonly path: string; readonly at: Date }
  | { readonly kind: 'file'; readonly path: string; readonly warnings: readonly string[] };

export interface Shown extends Recording {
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
  readonly shown?: Shown;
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

export const useTimeline = create<TimelineState>(() => ({
  view: { from: 0, to: 1 },
  query: '',
  grouped: false,
  sort: { key: 'start', descending: false },
  groupSort: { key: 'total', descending: true },
}));
const { getState, setState } = useTimeline;

function prepare(recording: Recording, source: Source, live: boolean): Shown {
  const layout = layOut(recording.trace);
  const home = padded(layout.extent, MARGIN);
  const whole = padded(layout.whole, MARGIN);
  const compiles = compilesOf(recording.trace, layout.busy);
  return { ...recording, source, live, layout, compiles, home, bounds: whole };
}

/** More of the same source leaves the user's view and selection as they are. */
export function show(recording: Recording, source: Source, live = false): void {
  if (!recording.trace.command.length) return setState({ shown: undefined });
  const { shown: before, view } = getState();
  const shown = prepare(recording, source, live);
  if (before?.source === source)
    return setState({
      shown,
      view: view === before.home ? shown.home : confine(view, shown.bounds),
    });
  const query = before?.source.path === source.path ? getState().query : '';
  setState({ shown, view: shown.home, selection: undefined, range: undefined, query });
}
