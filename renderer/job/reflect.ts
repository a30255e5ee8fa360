import { shallow } from 'zustand/shallow';
import { isJobFile } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import { problemsOf } from '../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS, type InspectReport } from '../../shared/task';
import { useDevices } from '../devices/store';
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
import { activeJob, isBlank, sourcesOf } from './active';
import { outlineOf } from './outline';
import { jobRequest } from './request';
import { reflectionListeners, useJob } from './store';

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
const knownKernels = new Map<string, readonly KernelInfo[]>();

function announce(kernels: readonly KernelInfo[], { device }: InspectReport): void {
  const job = activeJob();
  // A source with no kernel is on its way to being another: the job should survive that.
  if (!job || !kernels.length) return;
  const previous = knownKernels.get(job.path);
  knownKernels.set(job.path, kernels);
  if (!isBlank(job) && JSON.stringify(previous) === JSON.stringify(kernels)) return;

  const { sourcePath } = useJob.getState();
  for (const listener of reflectionListeners) {
    void attempt(() => listener({ jobPath: job.path, sourcePath, kernels, previous, device }));
  }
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

async function inspect(signal: AbortSignal): Promise<void> {
  useJob.setState({ building: true });
  const request = jobRequest();
  // A short limit is meant for the kernel, and should not cost the user their diagnostics.
  request.timeout = Math.max(request.timeout ?? 0, DEFAULT_TIMEOUT_SECONDS);
  const report = await call('job.inspect', request, { signal }).catch((error): InspectReport => ({
    status: 'failed',
    problems: problemsOf(error),
  }));
  if (signal.aborted) return;
  useJob.setState({ building: false });
  recordBuild(report);
  setProblems('build', report.problems);
  // It never reached the compiler, so Run must ask again.
  if (!report.build) latest = undefined;
  const kernels = report.build?.kernels ?? [];
  if (report.status === 'failed' && !kernels.length) return;
  if (JSON.stringify(kernels) !== JSON.stringify(useJob.getState().kernels)) {
    useJob.setState({ kernels });
  }
  announce(kernels, report);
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
}

/** Builds the active job whenever it, its sources or the device change. */
export function reflectOnChange(): void {
  let seen: unknown[] = [];
  let seenJob: string | undefined;

  function onChange() {
    const job = activeJob();
    const inputs = [job?.text, ...buildInputs()];
    if (shallow(inputs, seen)) return;
    const switched = job?.path !== seenJob;
    [seen, seenJob] = [inputs, job?.path];
    if (!switched) {
      dropStaleProblems();
      clearTimeout(timer);
      timer = setTimeout(reflect, DEBOUNCE_MS);
      return;
    }
    for (const path of knownKernels.keys()) if (!getDocument(path)) knownKernels.delete(path);
    useJob.setState({ kernels: knownKernels.get(job?.path ?? '') ?? [], build: undefined });
    setProblems('build', []);
    setProblems('run', []);
    reflect();
  }
  for (const store of [useDocuments, useJob, useDevices]) store.subscribe(onChange);
}
