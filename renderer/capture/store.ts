import { create } from 'zustand';
import {
  activityOf,
  MANIFEST_FILE,
  type CaptureReport,
  type CaptureRequest,
} from '../../shared/capture/model';
import { plural } from '../../shared/format';
import { baseName, isWithin } from '../../shared/paths';
import { openPage } from '../documents/pages';
import { allDocuments, isDirty } from '../documents/store';
import { call } from '../ipc';
import { createTask } from '../tasks/create';
import { openTraceFile } from '../timeline/files';
import { attempt } from '../workbench/notices';
import { ask } from '../workbench/question';
import { saveDocument } from '../workspace/save';
import { commandText, requestOf, useCaptureForm } from './form';

export const CAPTURE_PAGE = 'capture';
/** Of the application's output, the end is kept. */
const MOST_OUTPUT = 2 ** 20;

interface Shown {
  /** The capture that was last made or opened. */
  readonly capture?: CaptureReport;
  /** An attempt since then that wrote nothing. */
  readonly failure?: CaptureReport;
  readonly output: string;
}

export const useShownCapture = create<Shown>(() => ({ output: '' }));
const { getState, setState } = useShownCapture;

function show(report: CaptureReport, withTimeline = true): void {
  const { folder, trace } = report;
  if (!folder) return setState({ failure: report });
  setState({ capture: report, failure: undefined });
  useCaptureForm.setState({ last: folder });
  if (trace && withTimeline) void attempt(() => openTraceFile(trace));
}

export const [useCapturing, runCapture] = createTask('capture.run', {
  ownProblems: true,
  activity: ({ progress }) => progress && activityOf(progress),
  onStart: () => setState({ output: '', failure: undefined }),
  onProgress: ({ output }) =>
    output && setState({ output: (getState().output + output).slice(-MOST_OUTPUT) }),
  onReport: (report) => show(report),
  outcome: ({ kernels }) => `Captured ${plural(kernels.flatMap(({ jobs }) => jobs).length, 'job')}`,
});

/** Each capture gets a new folder, so none takes the place of a user's edits. */
export async function startCapture(more: Partial<CaptureRequest> = {}): Promise<void> {
  openPage(CAPTURE_PAGE);
  const form = useCaptureForm.getState();
  const request = { ...requestOf(form), ...more };
  const out = await call('capture.nameFolder', {
    program: request.command[0]!,
    within: form.saveIn,
  });
  await runCapture({ ...request, out });
}

/** Fills in the form, and starts nothing. */
export function offerCapture(command: readonly string[], folder: string): void {
  const rest = { environment: '', kernel: '', launch: '', data: true };
  useCaptureForm.setState({ command: commandText(command), folder, ...rest });
  openPage(CAPTURE_PAGE);
}

/** The command of a capture that was opened may be anyone's, so it is shown before it runs. */
export async function captureAgain(more: Partial<CaptureRequest>): Promise<void> {
  const { command, startedIn: folder } = getState().capture!;
  const [form, text] = [useCaptureForm.getState(), commandText(command)];
  const own = form.command.trim() && commandText(requestOf(form).command) === text;
  if (!own) {
    const detail = `This capture was made with the command ${text}, in ${folder}.`;
    if (!(await ask({ title: 'Run this command?', detail, answers: ['Run'] }))) return;
    useCaptureForm.setState({ command: text, folder, environment: '' });
  }
  await startCapture(more);
}

export async function runWithEdits(): Promise<void> {
  const replace = getState().capture!.folder!;
  for (const open of allDocuments())
    if (isWithin(replace, open.path) && isDirty(open) && !(await saveDocument(open))) return;
  await captureAgain({ replace });
}

/** Shows a capture's folder, and leaves it to the file tree to open too. */
export async function openIfCapture(path: string): Promise<boolean> {
  if (!(await call('files.isFolder', { path }))) return false;
  const { entries } = await call('files.list', { path });
  if (!entries.some((entry) => baseName(entry.path) === MANIFEST_FILE)) return false;
  const report = await call('capture.open', { folder: path });
  setState({ output: '' });
  openPage(CAPTURE_PAGE);
  show(report);
  return false;
}

/** The last one of an earlier start, if it is still there. */
export async function recallCapture(): Promise<void> {
  const folder = useCaptureForm.getState().last;
  if (!folder || getState().capture) return;
  const report = await call('capture.open', { folder }).catch(() => undefined);
  if (report?.folder && !getState().capture) show(report, false);
}
