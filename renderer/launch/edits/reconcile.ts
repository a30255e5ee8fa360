import type { DeviceDescription } from '../../../shared/device/model';
import { applyJobEdits, formatJob } from '../../../shared/job/edit';
import { inferJob } from '../../../shared/job/infer';
import { valueAt } from '../../../shared/job/json';
import { isSingleLaunch, kernelsLaunched, launchesOf } from '../../../shared/job/launches';
import { parseJob } from '../../../shared/job/parse';
import type { Job, LaunchStep } from '../../../shared/job/schema';
import type { KernelArg, KernelInfo } from '../../../shared/kernel';
import { ProblemError, type JobPath } from '../../../shared/problem';
import { follow, resembles } from './follow';
import { isRevision, retarget, same, type Baseline } from './retarget';

/** What one successful build found. */
export interface Build {
  readonly sources: readonly string[];
  readonly sourceText: string;
  readonly kernels: readonly KernelInfo[];
  readonly device: DeviceDescription;
}

interface BuiltKernel {
  readonly kernel: KernelInfo;
  readonly sourceText: string;
}

const fieldNames = ({ layout }: KernelArg) =>
  layout?.kind === 'struct' ? layout.fields.map((field) => field.name) : [];

const signatureOf = ({ name, args, requiredWorkGroupSize }: KernelInfo): string =>
  JSON.stringify([
    name,
    args.map((arg) => [
      arg.name,
      arg.type,
      arg.kind,
      arg.addressSpace,
      arg.imageSuffix,
      fieldNames(arg),
    ]),
    requiredWorkGroupSize,
  ]);

function tryParse(text: string): Job | undefined {
  try {
    return parseJob(text, 'job').job;
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

/** Parsing gives an empty list for `sources` and `shape` where the text has none. */
const asWritten = (job: Job): unknown =>
  JSON.parse(JSON.stringify(job), (key, value: unknown) =>
    ['sources', 'shape'].includes(key) && Array.isArray(value) && !value.length ? undefined : value,
  );

/** Keeps the text of one job in line with its kernels as they are edited. */
export class Reconciler {
  private build?: Build;
  /** The last version of each kernel, kept while it is absent. */
  private readonly seen = new Map<string, BuiltKernel>();
  /** The text as it stood for each set of launched kernels, since the user last edited it. */
  private readonly earlier = new Map<string, string>();
  private written?: string;
  /** By a kernel's signature: the job as it would be if the user had set nothing. */
  private readonly guesses = new Map<string, Job>();

  /** The job's text after a build. Only a change in the kernels changes a job that has text. */
  rebuilt(text: string, build: Build): string {
    const before = this.build?.kernels ?? [];
    const arrivals = build.kernels.filter(({ name }) => !before.some((k) => k.name === name));
    this.build = build;
    const [first] = build.kernels;
    const next = text.trim()
      ? this.change(text, (step, job) => this.successor(step, job, arrivals))
      : first && formatJob(this.adopt(inferJob({ ...build, kernel: first })));
    for (const kernel of build.kernels) {
      this.seen.set(kernel.name, { kernel, sourceText: build.sourceText });
    }
    return next ?? text;
  }

  private kernelOf(job: Job): KernelInfo | undefined {
    const name = isSingleLaunch(job) && (job.steps[0] as LaunchStep).kernel;
    return this.build?.kernels.find((kernel) => kernel.name === name);
  }

  /** Takes all of a job to be guessed. */
  adopt(job: Job): Job {
    const kernel = this.kernelOf(job);
    if (kernel) this.guesses.set(signatureOf(kernel), job);
    return job;
  }

  /** The job's text with its guesses as `inferred` has them. Nothing for a job that the user wrote. */
  guessed(text: string, inferred: Job, inMemory: boolean): string | undefined {
    const job = tryParse(text);
    const kernel = job && this.kernelOf(job);
    if (!kernel) return undefined;
    const base =
      this.guesses.get(signatureOf(kernel)) ?? ((inMemory || resembles(job, inferred)) && inferred);
    if (!base) return undefined;
    this.adopt(inferred);
    if (same(base, inferred)) return text;
    const next = applyJobEdits(text, [{ path: [], value: follow(job, kernel, base, inferred) }]);
    if (text === this.written) this.written = next;
    return next;
  }

  /** The job's text with another kernel in the launch at `path`. */
  choose(text: string, path: JobPath, name: string): string {
    const kernel = this.build?.kernels.find((candidate) => candidate.name === name);
    if (!kernel) return applyJobEdits(text, [{ path: [...path, 'kernel'], value: name }]);
    return this.change(text, (step, job) => (step === valueAt(job, path) ? kernel : undefined));
  }

  private successor(step: LaunchStep, job: Job, arrivals: readonly KernelInfo[]) {
    const was = this.seen.get(step.kernel)?.kernel;
    // No build ever had it, so the name was typed into the job and is the user's to correct.
    if (!was) return undefined;
    const now = this.build!.kernels.find(({ name }) => name === was.name);
    if (now) return signatureOf(now) === signatureOf(was) ? undefined : now;
    const launched = kernelsLaunched(job);
    const free = arrivals.filter(({ name }) => !launched.includes(name));
    const renamed = free.find((kernel) => isRevision(was, kernel));
    return renamed ?? (isSingleLaunch(job) ? free[0] : undefined);
  }

  private baseline(seen: BuiltKernel): Baseline {
    return { ...seen, job: inferJob({ ...this.build!, ...seen }) };
  }

  private change(text: string, pick: (step: LaunchStep, job: Job) => KernelInfo | undefined) {
    const job = tryParse(text);
    if (!job) return text;
    const { sourceText } = this.build!;
    const moves = launchesOf(job.steps).map(({ step, path }) => {
      const now = pick(step, job);
      const unknown = now && { kernel: { ...now, name: step.kernel }, sourceText };
      return { path, was: this.seen.get(step.kernel) ?? unknown, now };
    });
    if (!moves.some(({ now }) => now)) return text;

    const keyOf = (kernels: (KernelInfo | undefined)[]) =>
      kernels.map((kernel) => kernel && signatureOf(kernel)).join();
    if (text !== this.written) this.earlier.clear();
    this.earlier.set(keyOf(moves.map(({ was }) => was?.kernel)), text);
    const restored = this.earlier.get(keyOf(moves.map(({ was, now }) => now ?? was?.kernel)));
    if (restored) return (this.written = restored);

    let next = job;
    for (const { path, was, now } of moves) {
      if (!was || !now) continue;
      const baselines = [this.baseline(was), this.baseline({ kernel: now, sourceText })] as const;
      next = retarget(next, path, ...baselines);
      // The guesses make the same move, so that what differs from them is still the user's.
      const guess = this.guesses.get(signatureOf(was.kernel));
      if (!isRevision(was.kernel, now)) this.adopt(next);
      else if (guess && isSingleLaunch(job)) this.adopt(retarget(guess, path, ...baselines));
    }
    return (this.written = applyJobEdits(text, [{ path: [], value: asWritten(next) }]));
  }
}
