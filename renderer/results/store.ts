import { create } from 'zustand';
import { messageOf, type Mismatch } from '../../shared/problem';
import type { BufferInfo } from '../../shared/results/model';
import type { JobRequest, RunReport } from '../../shared/task';
import { lanesOf } from '../../shared/types/lanes';
import { useRun } from '../run/store';
import type { RowRange } from '../ui/pages';
import type { RowTarget } from '../ui/useRowScroll';
import { showPanel } from '../workbench/layout';
import { UNSCALED, type BaselineName, type Choice } from './choices';
import { outputsFirst } from './columns';
import { openBuffer, type ShownBuffer } from './shown';

/** A buffer that another task made. It stands beside the run's until the next run. */
export interface Guest {
  readonly resultId: string;
  readonly buffer: BufferInfo;
  /** What it holds. */
  readonly caption: string;
  /** The job's files as that task was given them. */
  readonly texts: JobRequest['texts'];
}

interface ResultsState {
  readonly guest?: Guest;
  /** The run on show. It trails the last run until that one's values are here, so nothing flickers. */
  readonly report?: RunReport;
  readonly shown?: ShownBuffer;
  /** The name that the user picked. It outlasts runs that have no such buffer. */
  readonly chosen?: string;
  /** By `ShownBuffer.key`. */
  readonly choices: Readonly<Record<string, Choice>>;
  /** Its row is an element's index, in every view. */
  readonly selection?: RowTarget;
  /** Why what is in view could not be fetched. */
  readonly failure?: string;
  /** Counts the arrivals of pages. */
  readonly loads: number;
}

export const useResults = create<ResultsState>(() => ({ choices: {}, loads: 0 }));
const { getState, setState } = useResults;

/** The last run that left buffers, its job, and the run of that job before it. */
let runs: { report: RunReport; job?: string; previous?: RunReport } | undefined;
let rowsInView: RowRange = { first: 0, count: 64 };
let switches = 0;
let loading = false;

const keyOf = (buffer: string): string => JSON.stringify([runs?.job, buffer]);

function open({ resultId, buffers, problems }: RunReport): ShownBuffer | undefined {
  const named = (wanted?: string) => buffers.find(({ name }) => name === wanted);
  const wrong = problems.find(({ mismatch }) => mismatch)?.mismatch?.buffer;
  const buffer = named(getState().chosen) ?? named(wrong) ?? outputsFirst(buffers)[0];
  if (!resultId || !buffer) return undefined;
  const key = keyOf(buffer.name);
  return openBuffer(key, buffer, runs!, getState().choices[key]?.baseline);
}

function openGuest({ resultId, buffer }: Guest): ShownBuffer {
  return openBuffer(JSON.stringify(['guest', buffer.name]), buffer, { report: { resultId } });
}

const cachesOf = ({ pages, baseline }: ShownBuffer) =>
  baseline ? [pages, baseline.pages] : [pages];

/** Gives the reason if that fails. */
const loadRowsInView = (shown: ShownBuffer): Promise<string | undefined> =>
  Promise.all(cachesOf(shown).map((pages) => pages.load(rowsInView))).then(
    () => undefined,
    messageOf,
  );

async function showLastRun(selection?: RowTarget): Promise<void> {
  const turn = ++switches;
  const { report } = useRun.getState();
  const { guest, chosen } = getState();
  const shown = guest && chosen === guest.buffer.name ? openGuest(guest) : report && open(report);
  const failure = shown && (await loadRowsInView(shown));
  if (turn !== switches) return;
  setState({ report, shown, failure, ...(selection && { selection }) });
  void catchUp();
}

/** One request at a time, so that dragging the scroll bar asks only for where it is by then. */
async function catchUp(): Promise<void> {
  const { shown, failure: failed } = getState();
  if (loading || failed || !shown || cachesOf(shown).every((pages) => pages.has(rowsInView)))
    return;
  loading = true;
  const failure = await loadRowsInView(shown);
  loading = false;
  if (shown === getState().shown) setState(({ loads }) => ({ failure, loads: loads + 1 }));
  return catchUp();
}

export function showRows(rows: RowRange): void {
  rowsInView = rows;
  void catchUp();
}

export function chooseBuffer(name: string): void {
  setState({ chosen: name });
  void showLastRun();
}

export function showGuest(guest: Guest): void {
  setState({ guest });
  chooseBuffer(guest.buffer.name);
  showPanel('results');
}

/** Changes how a buffer is shown: by default, the one on show. */
export function choose(change: Choice, key = getState().shown?.key): void {
  if (key)
    setState(({ choices }) => ({ choices: { ...choices, [key]: { ...choices[key], ...change } } }));
}

export function chooseBaseline(baseline: BaselineName | undefined): void {
  choose({ ...UNSCALED, baseline });
  void showLastRun();
}

export const selectElement = (row: number): void => setState({ selection: { row } });

/** Opens the table at an element. */
export function showElement(
  { buffer, index, lane }: Pick<Mismatch, 'buffer' | 'index' | 'lane'>,
  baseline?: BaselineName,
): void {
  const info = runs?.report.buffers.find(({ name }) => name === buffer);
  if (!info) return;
  const place = lanesOf(info.type).findIndex(({ name }) => name === lane);
  choose({ ...UNSCALED, view: 'table', baseline, lane: Math.max(0, place) }, keyOf(buffer));
  setState({ chosen: buffer });
  showPanel('results');
  void showLastRun({ row: index });
}

export function followRuns(): void {
  useRun.subscribe(({ report, jobPath: job }, before) => {
    if (report === before.report) return;
    setState({ guest: undefined });
    if (report?.resultId) {
      runs = { report, job, previous: runs?.job === job ? runs?.report : undefined };
    }
    void showLastRun();
  });
}
