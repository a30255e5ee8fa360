import { create } from 'zustand';
import { messageOf } from '../../shared/problem';
import { outputsFirst } from '../../shared/results/columns';
import type { BufferInfo, BufferRef } from '../../shared/results/model';
import { PageCache, type RowRange } from '../../shared/results/pages';
import type { RunReport } from '../../shared/task';
import { call } from '../ipc';
import { useRun } from '../run/store';
import type { RowTarget } from '../ui/useRowScroll';

/** One buffer of one run. */
export interface ShownBuffer {
  readonly ref: BufferRef;
  readonly buffer: BufferInfo;
  readonly pages: PageCache;
}

interface ResultsState {
  /** The run on show. It trails the last run until that one's values are here, so nothing flickers. */
  readonly report?: RunReport;
  readonly shown?: ShownBuffer;
  /** The name that the user picked. It outlasts runs that have no such buffer. */
  readonly chosen?: string;
  readonly selection?: RowTarget;
  /** Why the rows in view could not be fetched. */
  readonly failure?: string;
  /** Counts the arrivals of pages. */
  readonly loads: number;
}

export const useResults = create<ResultsState>(() => ({ loads: 0 }));
const { getState, setState } = useResults;

let rowsInView: RowRange = { first: 0, count: 64 };
let switches = 0;
let loading = false;

function open({ resultId, buffers }: RunReport): ShownBuffer | undefined {
  const buffer = buffers.find(({ name }) => name === getState().chosen) ?? outputsFirst(buffers)[0];
  if (!resultId || !buffer) return undefined;
  const ref = { resultId, buffer: buffer.name };
  const pages = new PageCache(buffer, (start, count) =>
    call('results.page', { ...ref, start, count }),
  );
  return { ref, buffer, pages };
}

/** Gives the reason if that fails. */
const loadRowsInView = ({ pages }: ShownBuffer): Promise<string | undefined> =>
  pages.load(rowsInView).then(() => undefined, messageOf);

async function showLastRun(): Promise<void> {
  const turn = ++switches;
  const { report } = useRun.getState();
  const shown = report && open(report);
  const failure = shown && (await loadRowsInView(shown));
  if (turn !== switches) return;
  setState({ report, shown, failure });
  void catchUp();
}

/** One request at a time, so that dragging the scroll bar asks only for where it is by then. */
async function catchUp(): Promise<void> {
  const { shown, failure: failed } = getState();
  if (loading || failed || !shown || shown.pages.has(rowsInView)) return;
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

export const selectElement = (row: number): void => setState({ selection: { row } });

export function followRuns(): void {
  useRun.subscribe(({ report }, before) => {
    if (report !== before.report) void showLastRun();
  });
}
