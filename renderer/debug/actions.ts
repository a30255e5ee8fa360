import type { DebugRequest, SourceLine } from '../../shared/debug/model';
import { isError, type Problem } from '../../shared/problem';
import { getDocument, useDocuments } from '../documents/store';
import { setJobProblems } from '../job/problems';
import { useJob } from '../job/store';
import { showGuest } from '../results/store';
import { createTask } from '../tasks/create';
import { enterLayout, isPanelShown, showPanel, useLayout } from '../workbench/layout';
import { askText } from '../workbench/question';
import { useBreakpoints } from './breakpoints';
import {
  change,
  currentRecording,
  DEBUG_PANEL,
  endDebugging,
  go,
  GROUP_PANEL,
  isDebugging,
  isStale,
  record,
  recordAgain,
  toRecordedJob,
  useDebug,
  useRecording,
} from './store';

/** The line of the call on show. */
export function currentLine(): SourceLine | undefined {
  const { view } = useDebug.getState();
  return view && { file: view.frames[view.frame]!.file, line: view.frames[view.frame]!.line };
}

const isOfActiveJob = () =>
  isDebugging() && useRecording.getState().jobPath === useJob.getState().jobPath;

/** Of the record on show, if that is of the active job. */
function currentLaunch() {
  const recording = isOfActiveJob() ? currentRecording() : undefined;
  return recording && { step: recording.step, pass: recording.pass };
}

/** Records, or goes on in the record that is open. After an edit, it records the same work-item anew. */
export async function startOrContinue(): Promise<void> {
  if (!isOfActiveJob()) return record();
  if (isStale()) return restart();
  if (isPanelShown(DEBUG_PANEL)) return go({ kind: 'continue' });
  enterLayout('debug');
  showPanel(DEBUG_PANEL);
}

export function restart(asked?: Partial<DebugRequest>): Promise<void> {
  toRecordedJob();
  return record({ launch: currentLaunch(), item: [...useDebug.getState().view!.id], ...asked });
}

export function runToLine(to: SourceLine, back: boolean): Promise<void> {
  if (!isOfActiveJob()) return record({ breakpoints: [to] });
  return isStale() ? restart({ breakpoints: [to] }) : go({ kind: 'line', to, back });
}

export function chooseLaunch(step: number, pass: number): Promise<void> {
  if (step === currentRecording()!.step) return recordAgain({ launch: { step, pass } });
  toRecordedJob();
  return record({ launch: { step, pass } });
}

const askExpression = (title: string, answer: string, value: string) =>
  askText({
    title,
    answer,
    value,
    validate: (text) => (text.trim() ? undefined : 'Write an expression.'),
  });

let lastCondition = '';

export async function findFirstWhere(at: SourceLine): Promise<void> {
  const condition = await askExpression(
    `Debug the first work-item that reaches line ${at.line} with`,
    'Find',
    lastCondition,
  );
  if (condition === undefined) return;
  lastCondition = condition;
  await record({ launch: currentLaunch(), where: { ...at, condition } });
}

export const debugWriter = ({ buffer, index }: { buffer: string; index: number }) =>
  record({ wrote: { buffer, index } });

export function debugFinding({ workItem, file, line, kind }: Problem): Promise<void> {
  const breakpoints = line ? [{ file, line }] : [];
  return record({
    launch: workItem!.launch,
    item: [...workItem!.id],
    breakpoints,
    toFault: kind === 'out-of-bounds',
  });
}

export function addWatch(text: string): Promise<void> {
  const { watches } = useDebug.getState();
  return change({ watches: [...new Set([...watches, text.trim()])].filter(Boolean) });
}

export function showAcross(across: string): Promise<void> {
  useDebug.setState({ across });
  showPanel(GROUP_PANEL);
  return go();
}

const [, startWatch] = createTask('debug.watch', {
  complete: () => ({ timeout: undefined }),
  ownProblems: true,
  onReport({ resultId, buffer, said, problems }, { jobPath, texts }) {
    setJobProblems(jobPath, 'debug', problems);
    if (buffer) showGuest({ resultId: resultId!, buffer, caption: said!, texts });
    else if (problems.some(isError)) showPanel('problems');
  },
});

export const watchOverLaunch = (at: SourceLine, expression: string) =>
  startWatch({ at, expression, launch: currentLaunch() });

export async function askWatchOverLaunch(at: SourceLine, suggested: string): Promise<void> {
  const expression = await askExpression(
    `Watch on line ${at.line}, in every work-item of the launch`,
    'Watch',
    suggested,
  );
  if (expression !== undefined) await watchOverLaunch(at, expression);
}

/** Keeps the view true to the breakpoints and the panels, and ends with the job. */
export function followWindow(): void {
  // No record outlives the window.
  if (useLayout.getState().current === 'debug') enterLayout('write');
  useBreakpoints.subscribe(() => void go());
  useLayout.subscribe(
    (now, before) =>
      isPanelShown(GROUP_PANEL, now) && !isPanelShown(GROUP_PANEL, before) && void go(),
  );
  useDocuments.subscribe(() => {
    const { jobPath } = useRecording.getState();
    if (jobPath && !getDocument(jobPath)) endDebugging();
  });
}
