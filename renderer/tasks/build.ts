import { shallow } from 'zustand/shallow';
import { isJobFile } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import { problemsOf } from '../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS, type InspectReport, type JobRequest } from '../../shared/task';
import { useDevices } from '../devices/store';
import { mapByPath, onMoved } from '../documents/moves';
import {
  allDocuments,
  getDocument,
  isDirty,
  updateDocument,
  useDocuments,
} from '../documents/store';
import { call } from '../ipc';
import { setProblems, useProblems } from '../problems/store';
import { attempt } from '../workbench/notices';
import { activeJob, isBlank, sourcesOf } from '../job/active';
import { outlineOf } from '../job/outline';
import { switchProblems } from '../job/problems';
import { jobRequest } from './request';
import { reflectionListeners, useJob } from '../job/store';

const DEBOUNCE_MS = 250;

/** All that decides which kernels the active job has. */
function buildInputs(): unknown[] {
  const job = activeJob();
  if (!job) return [];
  const { listing, pickedKey } = useDevices.getState();
  const texts = allDocuments().flatMap(({ path, text }) => (isJobFile(path) ? [] : text));
  const noDevice = listing?.devices.length === 0;
  return [job.path, pickedKey, noDevice, outlineOf(job).buildKey, ...sourcesOf(job), ...texts];
}

interface Inspection {
  readonly inputs: unknown[];
  readonly controller: AbortController;
  readonly done: Promise<void>;
}

let latest: Inspection | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
const knownKernels = mapByPath<readonly KernelInfo[]>();

function announce({ build, device }: InspectReport, { texts }: JobRequest): void {
  const kernels = build?.kernels ?? [];
  const job = activeJob();
  // A source with no kernel is on its way to being another: the job should survive that.
  if (!job || !kernels.length) return;
  const previous = knownKernels.get(job.path);
  knownKernels.set(job.path, kernels);
  if (!isBlank(job) && JSON.stringify(previous) === JSON.stringify(kernels)) return;

  const { sourcePath } = useJob.getState();
  const sourceText = texts?.[sourcePath ?? ''] ?? '';
  const reflection = { jobPath: job.path, sourcePath, sourceText, kernels, previous, device };
  for (const listener of reflectionListeners) void attempt(() => listener(reflection));
  // What was inferred can be inferred again, so it is not unsaved work.
  if (!job.onDisk && !isDirty(job)) {
    updateDocument(job.path, { savedText: getDocument(job.path)!.text });
  }
}

/** Takes what any task's report says of the build. */
export function recordBuild({ build }: InspectReport): void {
  const ms = (build?.reused ? useJob.getState().build : build)?.ms;
  if (build) useJob.setState({ build: { ...build, ms: ms ?? build.ms } });
}

const askDriver = (request: JobRequest, signal: AbortSignal) =>
  call('job.inspect', request, { signal }).catch((error): InspectReport => ({
    status: 'failed',
    problems: problemsOf(error),
  }));

/**
 * A job follows the changes in its kernels. If an edit has overtaken its first build, this gives
 * the request for the sources as they were opened, so that there is something to have changed.
 */
function missedFirstBuild(request: JobRequest): JobRequest | undefined {
  const job = activeJob();
  if (!job || isBlank(job) || knownKernels.has(job.path) || useJob.getState().build) return;
  const edited = allDocuments().filter((source) => !isJobFile(source.path) && isDirty(source));
  if (!edited.length) return;
  const saved = Object.fromEntries(edited.map(({ path, savedText }) => [path, savedText]));
  return { ...request, texts: { ...request.texts, ...saved } };
}

async function inspect(signal: AbortSignal): Promise<void> {
  useJob.setState({ building: true });
  const request = jobRequest();
  // A short limit is meant for the kernel, and should not cost the user their diagnostics.
  request.timeout = Math.max(request.timeout ?? 0, DEFAULT_TIMEOUT_SECONDS);
  const missed = missedFirstBuild(request);
  if (missed) {
    const first = await askDriver(missed, signal);
    if (signal.aborted) return;
    announce(first, missed);
  }
  const report = await askDriver(request, signal);
  if (signal.aborted) return;
  const inspections = (useJob.getState().inspections ?? 0) + 1;
  useJob.setState({ building: false, device: report.device, inspections });
  recordBuild(report);
  setProblems('build', report.problems);
  performance.clearMarks('diagnostics');
  performance.mark('diagnostics', {
    detail: { buildMs: report.build?.reused ? 0 : report.build?.ms },
  });
  // It never reached the compiler, so Run must ask again.
  if (!report.build) latest = undefined;
  const kernels = report.build?.kernels ?? [];
  if (report.status === 'failed' && !kernels.length) return;
  if (JSON.stringify(kernels) !== JSON.stringify(useJob.getState().kernels)) {
    useJob.setState({ kernels });
  }
  announce(report, request);
}

export function cancelReflection(): void {
  clearTimeout(timer);
  latest?.controller.abort();
  latest = undefined;
  useJob.setState({ building: false });
}

function reflect(): void {
  cancelReflection();
  if (!activeJob()) return;
  const controller = new AbortController();
  latest = { inputs: buildInputs(), controller, done: inspect(controller.signal) };
}

/** Resolves once the job matches the kernels of the present text; at once if it does already. */
export async function freshReflection(): Promise<void> {
  if (!shallow(latest?.inputs, buildInputs())) reflect();
  // A build that is superseded meanwhile hands over to the next.
  for (let awaited; latest && awaited !== latest; await awaited.done) awaited = latest;
}

/** These point at text that has now changed. What happened on the device stays true. */
const STALE_AFTER_EDIT = new Set(['input', 'build', 'launch', 'device']);

function dropStaleProblems(): void {
  const found = useProblems.getState().bySource.run ?? [];
  const kept = found.filter(({ kind }) => !STALE_AFTER_EDIT.has(kind));
  if (kept.length < found.length) setProblems('run', kept);
  // Squiggles follow the text until the next build, but a fix would now cut in the wrong place.
  const built = useProblems.getState().bySource.build ?? [];
  if (!built.some(({ fixes }) => fixes?.some((fix) => fix.text))) return;
  setProblems(
    'build',
    built.map((problem) => ({ ...problem, fixes: problem.fixes?.filter((fix) => !fix.text) })),
  );
}

/** Builds the active job whenever it, its sources or the device change. */
export function reflectOnChange(): void {
  let seen: unknown[] = [];
  let seenJob: string | undefined;

  function onChange() {
    const job = activeJob();
    const inputs = [job?.text, ...buildInputs()];
    if (shallow(inputs, seen)) return;
    const left = seenJob;
    [seen, seenJob] = [inputs, job?.path];
    if (left === job?.path) {
      dropStaleProblems();
      clearTimeout(timer);
      timer = setTimeout(reflect, DEBOUNCE_MS);
      return;
    }
    for (const path of knownKernels.keys()) if (!getDocument(path)) knownKernels.delete(path);
    useJob.setState({ kernels: knownKernels.get(job?.path ?? '') ?? [], build: undefined });
    setProblems('build', []);
    switchProblems(left, job?.path);
    reflect();
  }
  // A build that ended now would edit the copy that is about to go.
  onMoved((from) => from === seenJob && cancelReflection());
  for (const store of [useDocuments, useJob, useDevices]) store.subscribe(onChange);
}
