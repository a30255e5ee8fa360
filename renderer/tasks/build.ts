import { shallow } from 'zustand/shallow';
import { isJobFile } from '../../shared/job/schema';
import { isError, type Problem } from '../../shared/problem';
import type {
  InspectReport,
  JobRequest,
  EditorBuildReport,
  EditorBuildRequest,
} from '../../shared/task';
import { useDevices } from '../devices/store';
import { onMoved } from '../documents/moves';
import { allDocuments, isDirty, useDocuments, type TextDocument } from '../documents/store';
import { callTask } from '../ipc';
import { activeJob, isBlank, sourcesOf } from '../job/active';
import { kernelsOf, announceKernels, forgetClosedJobs } from '../job/kernels';
import { outlineOf } from '../job/outline';
import { switchProblems, dropStaleProblems } from '../job/problems';
import { useJob } from '../job/store';
import { setProblems } from '../problems/store';
import { jobRequest } from './request';

/** All that decides which kernels the active job has. */
function buildInputs(): unknown[] {
  const job = activeJob();
  if (!job) return [];
  const { listing, pickedKey } = useDevices.getState();
  const texts = allDocuments().flatMap(({ path, text }) => (isJobFile(path) ? [] : text));
  const noDevice = listing?.devices.length === 0;
  return [job.path, pickedKey, noDevice, outlineOf(job).buildKey, ...sourcesOf(job), ...texts];
}

/** Takes what any task's report says of the build. */
export function recordBuild({ build }: InspectReport): void {
  const ms = (build?.reused ? useJob.getState().build : build)?.ms;
  if (build) useJob.setState({ build: { ...build, ms: ms ?? build.ms } });
}

/** One request to the engine, which decides when to build. */
interface Build {
  readonly inputs: unknown[];
  readonly done: Promise<void>;
}

/** The last that was asked for, and the last that the engine took up. */
let newest: Build | undefined;
let current: Build | undefined;
let controller = new AbortController();

/** A job follows the changes in its kernels, so it needs those from before the first edit. */
function textsBeforeFirstBuild(job: TextDocument): JobRequest['texts'] {
  if (isBlank(job) || kernelsOf(job.path) || useJob.getState().build) return undefined;
  const edited = allDocuments().filter((source) => !isJobFile(source.path) && isDirty(source));
  if (!edited.length) return undefined;
  return Object.fromEntries(edited.map(({ path, savedText }) => [path, savedText]));
}

function applyReport(report: EditorBuildReport, { texts, savedTexts }: EditorBuildRequest): void {
  if (report.saved && !kernelsOf(activeJob()?.path)) {
    announceKernels(report.saved, { ...texts, ...savedTexts });
  }
  const buildCount = useJob.getState().buildCount + 1;
  useJob.setState({ building: false, device: report.device, buildCount });
  recordBuild(report);
  setProblems('build', report.problems);
  performance.clearMarks('diagnostics');
  performance.mark('diagnostics', {
    detail: { buildMs: report.build?.reused ? 0 : report.build?.ms },
  });
  const kernels = report.build?.kernels ?? [];
  if (report.status === 'failed' && !kernels.length) return;
  if (JSON.stringify(kernels) !== JSON.stringify(useJob.getState().kernels)) {
    useJob.setState({ kernels });
  }
  announceKernels(report, texts);
}

let linting = new AbortController();

/**
 * Adds the lints to a build's problems, and the causes of its errors. No run waits for this. The
 * last lints stay until then, so that their squiggles do not blink.
 */
async function lintAfter({ build }: InspectReport, cancelled: AbortSignal): Promise<void> {
  if (!build) return setProblems('lint', []);
  const { signal } = (linting = new AbortController());
  const { problems, stopped } = await callTask('job.lint', jobRequest(), { signal });
  if (stopped || signal.aborted || cancelled.aborted) return;
  const isLint = (one: Problem) => !isError(one) && (!!one.rule || one.kind === 'device');
  setProblems(
    'build',
    problems.filter((one) => !isLint(one)),
  );
  setProblems('lint', problems.filter(isLint));
}

function requestBuild({ typing = false } = {}): void {
  const job = activeJob();
  if (!job) return;
  linting.abort();
  const { signal } = controller;
  const request = { ...jobRequest(), typing, savedTexts: textsBeforeFirstBuild(job) };
  function onProgress() {
    if (signal.aborted) return;
    current = build;
    useJob.setState({ building: true });
  }
  const done = callTask('job.inspect', request, { signal, onProgress }).then((report) => {
    if (signal.aborted) return;
    const replaced = report.stopped && build !== newest;
    // One that never reached the compiler must be asked for again.
    if (current === build && !report.build) current = replaced ? newest : undefined;
    if (replaced) return;
    applyReport(report, request);
    if (build === newest) void lintAfter(report, signal);
  });
  const build: Build = (newest = { inputs: buildInputs(), done });
  if (!typing) current = build;
}

export function cancelBuild(): void {
  controller.abort();
  controller = new AbortController();
  current = undefined;
  useJob.setState({ building: false });
}

let hold: ((cancelled: AbortSignal) => Promise<void>) | undefined;

/** Names what else must be done, after a build, before the job matches its kernels. */
export const holdTasksFor = (wait: typeof hold): void => void (hold = wait);

/** Resolves once the job matches the kernels of the present text; at once if it does already. */
export async function freshBuild(): Promise<void> {
  if (!shallow(current?.inputs, buildInputs())) requestBuild();
  // A build that is replaced meanwhile hands over to the next.
  for (let awaited; current && awaited !== current; await awaited.done) awaited = current;
  if (current) await hold?.(controller.signal);
}

/** Tells the engine whenever the active job, its sources or the device change. */
export function buildOnChange(): void {
  let seen: unknown[] = [];
  let seenJob: string | undefined;

  function onChange() {
    const job = activeJob();
    const inputs = [job?.text, useJob.getState().dataChanges, ...buildInputs()];
    if (shallow(inputs, seen)) return;
    const left = seenJob;
    [seen, seenJob] = [inputs, job?.path];
    if (left === job?.path) {
      dropStaleProblems();
      return requestBuild({ typing: true });
    }
    cancelBuild();
    forgetClosedJobs();
    useJob.setState({ kernels: kernelsOf(job?.path) ?? [], build: undefined });
    setProblems('build', []);
    setProblems('lint', []);
    switchProblems(left, job?.path);
    requestBuild();
  }
  // A build that ended now would edit the copy that is about to go.
  onMoved((from) => from === seenJob && cancelBuild());
  for (const store of [useDocuments, useJob, useDevices]) store.subscribe(onChange);
}
