import { createHash } from 'node:crypto';
import { availableParallelism, freemem, totalmem } from 'node:os';
import { at, fail, ProblemError } from '../../../../shared/problem';
import { median } from '../../../../shared/statistics/summary';
import type { Drift } from '../../../../shared/statistics/verdict';
import type { StepWork } from '../../../../shared/trace/work';
import type { Turns } from '../../../../shared/tune/model';
import type { DeviceRef, ExecuteRequest } from '../../../protocol/requests';
import {
  compileExpectations,
  type Expectations,
  type Expected,
} from '../../../worker/expect/expect';
import { totalBytes } from '../../../worker/job/buffer';
import { JobPrograms } from '../../../worker/job/programs';
import { runtimeFor } from '../../../worker/runtime';
import { sample, sampleInTurns } from '../../../worker/sampling/sample';
import { JobSampler } from '../../../worker/sampling/sampler';
import { strayWrites } from '../../../worker/sampling/stray-writes';
import { timingOf } from '../../../worker/sampling/timing';
import { enoughRuns, isHopeless } from './pruning';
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
/** For each of the two. A clear difference takes the least. */
const IN_TURNS = { minSeconds: 0.1, maxSeconds: 1.5, warmUpSeconds: 0.05 };
const PROGRESS_MS = 50;

let data: SharedBuffers | undefined;
let current: JobSampler | undefined;
/** The current candidate's first run. */
let first: { ns: number; work: StepWork[] } | undefined;
/** A candidate that stays loaded beside the current one. */
let held: { sampler: JobSampler; data: SharedBuffers } | undefined;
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

/** PoCL's binary differs with every `#define`, used or not, and costs a second compilation. */
function digestOf(programs: JobPrograms): string | undefined {
  if (programs.main.runtime.device.platform.startsWith('Portable')) return undefined;
  const binaries = programs.built.map(({ program }) => program.getBinaries()[0]);
  if (!binaries.every((binary) => binary?.length)) return undefined;
  return binaries.map((binary) => createHash('sha256').update(binary!).digest('hex')).join();
}

/** Checks the candidate, and computes its inputs if they are new. It enqueues nothing. */
export function tuneLoad(request: ExecuteRequest) {
  current?.execution.release();
  current = undefined;
  const key = dataKey(request);
  if (data?.key !== key) {
    if (data !== held?.data) data?.owner.execution.release();
    data = undefined;
    data = { key, owner: new JobSampler(request) };
  }
  current = new JobSampler(request, data.owner);
  const { execution } = data.owner;
  const { expect } = execution.request.job;
  if (expect) data.expectations ??= compileExpectations(expect, execution);
  const binary = digestOf(current.execution.programs);
  return { staged: !!data.verifier, bytes: totalBytes(execution.buffers.slots), binary };
}

/** Keeps the current candidate for `tuneTurns`. */
export function tuneHold(_: null): void {
  [held, current] = [{ sampler: current!, data: data! }, undefined];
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
  const counted = current!.execution.countWork();
  const { ns, steps } = current!.pass();
  first = { ns, work: counted() };
  if (!steps.size) {
    fail('input', 'The job launches no kernel, so there is nothing to time.', { path: ['steps'] });
  }
  report(null);
  verify();
}

/** Progress says that runs are still ending. The last is verified too, which catches some races. */
function timed<T>(
  report: (progress: null) => void,
  measure: (take: (sampler?: JobSampler) => number) => T,
): T {
  let reported = performance.now();
  const result = measure((sampler = current!) => {
    const { ns } = sampler.pass();
    if (performance.now() - reported < PROGRESS_MS) return ns;
    report(null);
    reported = performance.now();
    return ns;
  });
  verify();
  return result;
}

export function tuneTime({ bestNs }: { bestNs?: number }, report: (progress: null) => void) {
  const { ns, work } = first!;
  const { launches, built } = current!.execution;
  const timesNs = isHopeless(ns, bestNs, built.runtime)
    ? [ns]
    : timed(report, (take) => {
        const times: number[] = [];
        while (!enoughRuns(times, bestNs)) times.push(take());
        return times;
      });
  const total = (key: 'bytes' | 'flops') =>
    work.reduce((sum, step) => sum + step[key], 0) || undefined;
  return {
    timesNs,
    bytes: total('bytes'),
    flops: total('flops'),
    localBytes: launches.steps.reduce((most, { localBytes }) => Math.max(most, localBytes), 0),
    kernels: [...new Set(work.map(({ kernel }) => kernel))],
  };
}

export const tuneBench = (_: null, report: (progress: null) => void) =>
  timed(report, (take) => timingOf(sample(() => take(), AT_LENGTH).values));

/** The held candidate against the current one. */
export const tuneTurns = (margin: Drift, report: (progress: null) => void) =>
  timed(report, (take): Omit<Turns, 'params'> => {
    const takes = { before: () => take(), after: () => take(held!.sampler) };
    const { before, after, change } = sampleInTurns(takes, margin, IN_TURNS);
    // The buffers must hold the current one's results, to be verified.
    take();
    const [low, high] = change.interval;
    return {
      verdict: change.verdict as Turns['verdict'],
      speedUp: 1 / change.ratio,
      interval: [1 / high, 1 / low],
      pairs: before.length,
      medianNs: median(after),
      baselineNs: median(before),
    };
  });
