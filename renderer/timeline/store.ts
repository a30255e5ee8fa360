import { create } from 'zustand';
import { type EventId, locate } from '../../shared/trace/events';
import type { Recording } from '../../shared/trace/file';
import type { GapKey } from '../../shared/trace/gap-list';
import { layingOut, type TraceLayout } from '../../shared/trace/layout';
import type { EventKey, Sort } from '../../shared/trace/listing';
import { confine, padded, shifted, type TimeRange } from '../../shared/trace/viewport';
import { inBackground } from './background';
import { coloursOf, type KernelColours } from './colours';

/** Whose run, or which file, the timeline shows. */
export type Source =
  | { readonly kind: 'run'; readonly path: string; readonly at: Date }
  | { readonly kind: 'file'; readonly path: string; readonly warnings: readonly string[] };

export interface ShownTrace extends Recording {
  readonly source: Source;
  /** More is on its way. */
  readonly live: boolean;
  readonly layout: TraceLayout;
}

/** A trace that is drawn under the main one, on the same ruler. */
export interface SecondTrace {
  readonly shown: ShownTrace;
  /** Added to its times, to place it on the ruler. */
  readonly offset: number;
  /** The command that it is aligned at, if not at the start. */
  readonly alignedAt?: string;
  readonly selection?: { readonly id: EventId };
}

export type GroupKey = 'label' | 'type' | 'count' | 'total' | 'median' | 'p95' | 'bytes';

export interface TimelineState {
  /** Absent while there are no events. */
  readonly shown?: ShownTrace;
  /** It may be the main one too, if that was kept for the next run. `secondOf` leaves that out. */
  readonly second?: SecondTrace;
  readonly colours: KernelColours;
  readonly view: TimeRange;
  /** The view that fits the commands. */
  readonly home: TimeRange;
  /** The widest view, which has all that the host did too. */
  readonly bounds: TimeRange;
  /** Each new object is a new request to show it. */
  readonly selection?: { readonly id: EventId };
  /** Selected in an event's place. */
  readonly gap?: { readonly id: number };
  readonly range?: TimeRange;
  readonly query: string;
  readonly listing: 'commands' | 'totals' | 'gaps';
  /** What stands in the table's place, where the panel has room for only one. */
  readonly side?: 'details' | 'findings';
  readonly sort: Sort<EventKey>;
  readonly groupSort: Sort<GroupKey>;
  readonly gapSort: Sort<GapKey>;
  /** A file that is being read or written. */
  readonly transfer?: { readonly title: string; readonly share?: number; stop(): void };
}

const MARGIN = 0.035;
const NOTHING = { from: 0, to: 1 };

export const useTimeline = create<TimelineState>(() => ({
  colours: new Map(),
  view: NOTHING,
  home: NOTHING,
  bounds: NOTHING,
  query: '',
  listing: 'commands',
  sort: { key: 'start', descending: false },
  groupSort: { key: 'total', descending: true },
  gapSort: { key: 'length', descending: true },
}));
const { getState, setState } = useTimeline;

export const secondOf = ({ shown, second }: Pick<TimelineState, 'shown' | 'second'>) =>
  second?.shown.source === shown?.source ? undefined : second;

export const atStarts = (shown: ShownTrace, second: ShownTrace): SecondTrace => ({
  shown: second,
  offset: shown.layout.extent.from - second.layout.extent.from,
});

/** The state for one trace or two, with the view fitted to them. */
export function together(shown: ShownTrace, second: SecondTrace | undefined) {
  const other = secondOf({ shown, second });
  function covering(part: 'extent' | 'whole'): TimeRange {
    const own = shown.layout[part];
    const { from, to } = other ? shifted(other.shown.layout[part], other.offset) : own;
    return padded({ from: Math.min(from, own.from), to: Math.max(to, own.to) }, MARGIN);
  }
  const home = covering('extent');
  const before = getState().colours;
  const colours = coloursOf(other ? [shown.trace, other.shown.trace] : [shown.trace]);
  // What has been summed up by colour stays good while these do.
  const same = colours.size === before.size && [...colours].every(([k, v]) => before.get(k) === v);
  return {
    ...{ shown, second, home, view: home },
    bounds: covering('whole'),
    colours: same ? before : colours,
  };
}

/** Lets the window draw meanwhile. `undefined` once it is no longer `wanted`. */
export async function prepare(
  recording: Recording,
  source: Source,
  wanted: () => boolean,
): Promise<ShownTrace | undefined> {
  const layout = await inBackground(layingOut(recording.trace), wanted);
  return layout && wanted() ? { ...recording, source, live: false, layout } : undefined;
}

let latest: Recording | undefined;

/** More of the same source leaves the user's view and selection as they are. */
export async function show(recording: Recording, source: Source, live = false): Promise<void> {
  latest = recording;
  if (!recording.trace.command.length) return setState({ shown: undefined });
  const prepared = await prepare(recording, source, () => latest === recording);
  if (!prepared) return;
  const shown = { ...prepared, live };
  const { shown: before, second, view, home, selection } = getState();
  if (before?.source === source) {
    const next = together(shown, second);
    // After a fault the job is run again to find the step, and that trace may be the shorter.
    const [events, index] = locate(recording.trace, selection?.id ?? 0);
    return setState({
      ...next,
      view: view === home ? next.home : confine(view, next.bounds),
      selection: index < events?.command.length ? selection : undefined,
      gap: undefined,
    });
  }
  setState({
    ...together(shown, second && atStarts(shown, second.shown)),
    ...{ selection: undefined, gap: undefined, range: undefined },
    query: before?.source.path === source.path ? getState().query : '',
  });
}
