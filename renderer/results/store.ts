import { create } from 'zustand';
import type { Mismatch } from '../../shared/problem';
import type { BufferInfo } from '../../shared/results/model';
import type { JobRequest, RunReport } from '../../shared/task';
import { lanesOf } from '../../shared/types/lanes';
import { preloadRunsWith, useRun } from '../run/store';
import { showPanel } from '../workbench/layout';
import { MOST_TILES } from './actions';
import { Board, type Offer } from './board';
import { selecting, UNSCALED } from './choices';
import { likelyTiles } from './likely';
import { sourceId, sourcesOfRun, type Source, type TileSpec } from './sources';
import { VIEWS } from './views';

/** A buffer that another task made. It stands beside the run's until the next run. */
export interface Guest {
  readonly resultId: string;
  readonly buffer: BufferInfo;
  /** What it holds. */
  readonly caption: string;
  /** The job's files as that task was given them. */
  readonly texts: JobRequest['texts'];
}

/** The run on show trails the last run until that one's values are here. */
export const useResults = create<{ readonly report?: RunReport; readonly guest?: Guest }>(
  () => ({}),
);

export const board = new Board();

/** The last run that left buffers, its job, and the run of that job before it. */
let runs: { report: RunReport; job?: string; previous?: RunReport } | undefined;
/** For each job, the tiles that were there when the user went back to one. */
const putAway = new Map<string, readonly TileSpec[]>();

const GUEST = ':guest';

const guestSource = ({ resultId, buffer }: Guest): Source => ({
  ...{ id: GUEST, buffer, group: 'Other', apart: true },
  ref: { resultId, buffer: buffer.name },
});

const runsAfter = (report: RunReport, job?: string) => ({
  report,
  job,
  previous: runs?.job === job ? runs?.report : undefined,
});

function offerOf(report: RunReport | undefined, known: typeof runs, guest?: Guest): Offer {
  const sources = [
    ...(report ? sourcesOfRun(report, known?.previous) : []),
    ...(guest ? [guestSource(guest)] : []),
  ];
  const wrong = report?.problems.find(({ mismatch }) => mismatch)?.mismatch?.buffer;
  const first = sources.find(({ id }) => id === wrong) ?? sources[0];
  return {
    scope: known?.job ?? '',
    sources,
    usual: first ? [{ source: first.id, minus: board.lastMinus(first.id, known?.job ?? '') }] : [],
  };
}

const offerOfLastRun = (): Offer =>
  offerOf(useRun.getState().report, runs, useResults.getState().guest);

/** Where a tile goes that the user did not place: over a lone one, else in one that has it or beside the others. */
function placed(spec: TileSpec): [specs: TileSpec[], slot: number] {
  const { specs } = board;
  if (specs.length < 2) return [[spec], 0];
  const slots = [
    specs.findIndex(({ source, minus }) => source === spec.source && minus === spec.minus),
    specs.length < MOST_TILES ? specs.length : board.state.active,
  ];
  const slot = slots.find((each) => each >= 0)!;
  specs[slot] = spec;
  return [specs, slot];
}

export function showGuest(guest: Guest): void {
  useResults.setState({ guest });
  void board.show(offerOfLastRun(), ...placed({ source: GUEST }));
  showPanel('results');
}

/** Selects an element: in the table or, among several tiles, in the view that they have. */
export function showElement(
  { buffer, index, lane }: Pick<Mismatch, 'buffer' | 'index' | 'lane'>,
  role?: 'expected',
): void {
  const info = useRun.getState().report?.buffers.find(({ name }) => name === buffer);
  if (!info) return;
  const place = lanesOf(info.type).findIndex(({ name }) => name === lane);
  const keepsView = board.specs.length > 1 && VIEWS[board.viewState!.view].showsElements;
  showPanel('results');
  void board.setTiles(...placed({ source: buffer, minus: role && sourceId(buffer, role) }), {
    ...{ ...UNSCALED, ...selecting(index), lane: Math.max(0, place) },
    ...(!keepsView && { view: 'table' }),
  });
}

/** Goes from one tile to the likely set or the user's last one, and back. */
export function toggleSideBySide(): Promise<void> {
  const { specs, scope, state } = board;
  const { spec, source } = state.tiles[state.active]!;
  if (specs.length > 1) {
    putAway.set(scope, specs);
    return board.setTiles([spec], 0);
  }
  const slotIn = (tiles: readonly TileSpec[]) =>
    tiles.findIndex((tile) => tile.source === source.id);
  const last = putAway.get(scope) ?? [];
  putAway.delete(scope);
  const tiles = slotIn(last) < 0 ? likelyTiles(source, state.sources) : last;
  return board.setTiles(tiles, Math.max(0, slotIn(tiles)));
}

export function followRuns(): void {
  const preloaded = new WeakMap<RunReport, Offer>();
  preloadRunsWith((report, job) => {
    preloaded.set(report, offerOf(report, runsAfter(report, job)));
    return board.preload(preloaded.get(report)!);
  });
  useRun.subscribe(({ report, jobPath: job }, before) => {
    if (report === before.report) return;
    useResults.setState({ guest: undefined });
    if (report?.resultId) runs = runsAfter(report, job);
    void board
      .show((report && preloaded.get(report)) ?? offerOfLastRun())
      .then(() => useResults.setState({ report: useRun.getState().report }));
  });
}
