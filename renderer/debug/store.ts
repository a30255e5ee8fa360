import { create } from 'zustand';
import type { DebugRequest } from '../../shared/debug/model';
import type { DebugView, Move, Row, ViewQuery } from '../../shared/debug/view';
import { isError, messageOf } from '../../shared/problem';
import { openDocument, useDocuments } from '../documents/store';
import { call } from '../ipc';
import { chooseJob } from '../job/active';
import { editedSince } from '../job/edited';
import { setJobProblems } from '../job/problems';
import { useJob } from '../job/store';
import { createTask } from '../tasks/create';
import { enterLayout, isPanelShown, showPanel, useLayout } from '../workbench/layout';
import { useBreakpoints, type PlacedBreakpoint } from './breakpoints';

export const [DEBUG_PANEL, GROUP_PANEL] = ['debug', 'work-group'];
/** Beyond this many steps that wait for the record, a held key is passed over. */
const MOST_WAITING = 16;

interface DebugState extends Pick<ViewQuery, 'watches' | 'open'> {
  /** Of the last recording. */
  readonly view?: DebugView;
  /** Those that the view tells of. */
  readonly breakpoints: readonly PlacedBreakpoint[];
  readonly across: string;
  /** What the last move or recording met with. */
  readonly said?: string;
  /** Why the last one failed. */
  readonly failure?: string;
}

export const useDebug = create<DebugState>(() => ({
  watches: [],
  open: {},
  across: '',
  breakpoints: [],
}));
const { getState, setState } = useDebug;

export const [useRecording, startRecording] = createTask('debug.record', {
  complete: () => ({ timeout: undefined }),
  ownProblems: true,
  // A request that is refused leaves the worker its record.
  keep: (report, earlier) => (report.start ? report : report.recording ? undefined : earlier),
  outcome: ({ start }) => (start ? { tone: 'done', text: 'Recorded' } : undefined),
});

export const currentRecording = () => useRecording.getState().report?.recording;

export const isDebugging = (): boolean => !!getState().view;

export const isStale = (): boolean =>
  editedSince(useRecording.getState().texts, useDocuments.getState());

let turn: Promise<unknown> = Promise.resolve();
let waiting = 0;
/** The job that the watches were written for. */
let watchedJob: string | undefined;

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  waiting++;
  const done = turn.then(work).finally(() => waiting--);
  turn = done.catch(() => {});
  return done;
}

async function show(from: Pick<ViewQuery, 'at' | 'frame'>, move?: Move, lead?: string) {
  const recordId = currentRecording()?.id;
  if (!recordId) return undefined;
  const { watches, open, across, view: before } = getState();
  const breakpoints = useBreakpoints.getState();
  const query = {
    recordId,
    at: from.at,
    frame: from.frame,
    move,
    watches,
    open,
    // After an edit their lines are not the record's.
    breakpoints: isStale() ? [] : [...breakpoints],
  };
  try {
    const view = await call('debug.view', {
      ...query,
      across: isPanelShown(GROUP_PANEL) ? across : undefined,
    });
    if (recordId !== currentRecording()?.id) return undefined;
    const isNew = move || lead !== undefined;
    const said = isNew ? [lead, view.said].filter(Boolean).join(' ') : getState().said;
    setState({ view, breakpoints, said, ...(isNew && { failure: undefined }) });
    const { file } = view.frames[view.frame]!;
    const { active, page } = useDocuments.getState();
    if ((isNew || view.frame !== before?.frame) && (file !== active || page))
      await openDocument(file);
    return view;
  } catch (error) {
    setState({ failure: messageOf(error) });
  }
}

/** Records the active job, and opens the record. `then` leads on from its first stop. */
export async function record(
  asked: Partial<DebugRequest> = {},
  then?: Move,
  lead?: string,
): Promise<void> {
  const report = await startRecording({ breakpoints: [...useBreakpoints.getState()], ...asked });
  if (!report || report.stopped) return;
  const { start, said, problems } = report;
  setJobProblems(useJob.getState().jobPath, 'debug', problems);
  if (!start) {
    const failure = problems.find(isError)?.message ?? said;
    if (currentRecording() && isDebugging()) return setState({ failure });
    endDebugging({ keepProblems: true });
    return showPanel('problems');
  }
  const { jobPath } = useRecording.getState();
  if (jobPath !== watchedJob) setState({ watches: [], open: {}, across: '' });
  watchedJob = jobPath;
  enterLayout('debug');
  showPanel(DEBUG_PANEL);
  if (!isDebugging()) showPanel(GROUP_PANEL, { gently: true });
  await inTurn(() => show({ at: start, frame: 0 }, then, lead ?? said ?? ''));
}

/** What has the recorded job run again must bring that job to the front. */
export function toRecordedJob(): void {
  const { jobPath } = useRecording.getState();
  if (isDebugging() && jobPath && jobPath !== useJob.getState().jobPath) chooseJob(jobPath);
}

/** Records the same launch again, and goes to the same place. */
export function recordAgain(asked: Partial<DebugRequest> = {}): Promise<void> {
  const [{ view }, { step, pass }] = [getState(), currentRecording()!];
  toRecordedJob();
  const lead =
    'This is a new recording. Where the kernel has a race, its values may differ from the last.';
  const place = { kind: 'mark' as const, mark: [...view!.mark] };
  return record({ launch: { step, pass }, item: [...view!.id], ...asked }, place, lead);
}

/** Makes a move, or with none only brings the view up to date. */
export async function go(move?: Move): Promise<void> {
  if (move && waiting >= MOST_WAITING) return;
  performance.clearMarks('debug-pressed');
  performance.mark('debug-pressed');
  const view = await inTurn(async () => getState().view && show(getState().view!, move));
  if (view?.needsRecording && move?.kind === 'item') await recordAgain({ item: move.id });
}

export const chooseFrame = (frame: number) =>
  inTurn(() => show({ at: getState().view!.at, frame }));

/** At the stop and the call on show. */
export function valueOf(expression: string): Promise<Row> {
  const { at, frame } = getState().view!;
  return call('debug.value', { recordId: currentRecording()!.id, at, frame, expression });
}

export function change(
  changes: Partial<Pick<DebugState, 'watches' | 'open' | 'across'>>,
): Promise<void> {
  setState(changes);
  return go();
}

export function endDebugging({ keepProblems = false } = {}): void {
  if (!keepProblems) setJobProblems(useRecording.getState().jobPath, 'debug', []);
  useRecording.setState({}, true);
  setState({ view: undefined, said: undefined, failure: undefined });
  if (useLayout.getState().current === 'debug') enterLayout('write');
}
