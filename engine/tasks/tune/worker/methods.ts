import { availableParallelism, freemem, totalmem } from 'node:os';
import { at, fail, ProblemError } from '../../../../shared/problem';
import type { DeviceRef, ExecuteRequest } from '../../../protocol/requests';
import {
  compileExpectations,
  type Expectations,
  type Expected,
} from '../../../worker/expect/expect';
import { totalBytes } from '../../../worker/job/buffer';
import { JobPrograms } from '../../../worker/job/programs';
import { runtimeFor } from '../../../worker/runtime';
import { sample } from '../../../worker/sampling/sample';
import { JobSampler } from '../../../worker/sampling/sampler';
import { strayWrites } from '../../../worker/sampling/stray-writes';
import { timingOf } from '../../../worker/sampling/timing';
import { enoughRuns } from './pruning';
import { keepOutputs, targetsIn } from './reference';
import { Verifier } from './verifier';

// A trial is several calls, so that the engine can give the device to one worker for the timing
// while the others build. A worker serves one search, and is ended after it.

/** The buffers and what they must come to hold. They last until a candidate needs others. */
interface SharedBuffers {
  readonly key: string;
  /** It never runs, so a candidate that fails halfway leaves nothing behind in it. */
  readonly owner: JobSampler;
  expectations?: Expectations;
  verifier?: Verifier;
}

/** Five finalists take a few seconds in all. */
const AT_LENGTH = { minSeconds: 0.2, maxSeconds: 0.5, warmUpSeconds: 0.05 };
const PROGRESS_MS = 50;

let data: SharedBuffers | undefined;
let current: JobSampler | undefined;
let reference: Expected[] | undefined;

/** All that the buffers and their expected contents can depend on. */
function dataKey(request: ExecuteRequest): string {
  const { buffers = {}, expect } = request.job;
  const words = new Set(JSON.stringify([buffers, expect]).replace(/\\./g, ' ').split(/\W+/));
  const programs = new JobPrograms(request);
  const names = Object.values(buffers).map(({ type }) => type);
  programs.learn(names);
  const params = Object.entries(request.params).filter(([name]) => words.has(name));
  const types = Object.entries(buffers).map(([name, { type }]) =>
    at(['buffers', name, 'type'], () => programs.type(type)),
  );
  return JSON.stringify([params, types]);
}

export function tuneOpen(device: DeviceRef) {
  const { timeSource } = runtimeFor(device);
  // Some systems count their file cache as used, and so always seem full.
  return {
    cores: availableParallelism(),
    freeBytes: Math.max(freemem(), totalmem() / 4),
    timeSource,
  };
}

/** Checks the candidate, and computes its inputs if they are new. It enqueues nothing. */
export function tuneLoad(request: ExecuteRequest) {
  current?.execution.release();
  current = undefined;
  const key = dataKey(request);
  if (data?.key !== key) {
    data?.owner.execution.release();
    data = undefined;
    data = { key, owner: new JobSampler(request) };
  }
  current = new JobSampler(request, data.owner);
  const { execution } = data.owner;
  const { expect } = execution.request.job;
  if (expect) data.expectations ??= compileExpectations(expect, execution);
  return { staged: !!data.verifier, bytes: totalBytes(execution.buffers.slots) };
}

function refuseStrayWrites(): void {
  const stray = strayWrites(current!.execution);
  if (stray) throw new ProblemError([...stray.problems]);
}

/** Uploads the inputs and works out what is expected. `asReference` takes that from this candidate. */
export function tuneStage({ asReference }: { asReference: boolean }): void {
  const { owner, expectations } = data!;
  const { execution } = owner;
  owner.reset();
  if (asReference) {
    current!.pass();
    refuseStrayWrites();
    current!.execution.download();
    reference = keepOutputs(execution.buffers);
  }
  data!.verifier = expectations
    ? new Verifier(execution, expectations.targets(), 'expect')
    : new Verifier(execution, targetsIn(reference!, execution.buffers), 'reference');
}

function verify(): void {
  refuseStrayWrites();
  const problems = data!.verifier!.verdict(current!.execution);
  if (problems.length) throw new ProblemError(problems);
}

/** The first run, which also warms up. Progress says that the kernels have ended. */
export function tuneVerify(_: null, report: (progress: null) => void): void {
  // The last candidate may have written to the bands, and failed before they were looked at.
  current!.execution.buffers.guards?.arm();
  if (!current!.pass().steps.size) {
    fail('input', 'The job launches no kernel, so there is nothing to time.', { path: ['steps'] });
  }
  report(null);
  verify();
}

/** Progress says that runs are still ending. The last is verified too, which catches some races. */
function timed<T>(report: (progress: null) => void, measure: (take: () => number) => T): T {
  let reported = performance.now();
  const result = measure(() => {
    const { ns } = current!.pass();
    if (performance.now() - reported < PROGRESS_MS) return ns;
    report(null);
    reported = performance.now();
    return ns;
  });
  verify();
  return result;
}

export const tuneTime = ({ bestNs }: { bestNs?: number }, report: (progress: null) => void) =>
  timed(report, (take) => {
    const times: number[] = [];
    while (!enoughRuns(times, bestNs)) times.push(take());
    return times;
  });

export const tuneBench = (_: null, report: (progress: null) => void) =>
  timed(report, (take) => timingOf(sample(take, AT_LENGTH).values));
