import { usesGpu, withGpu } from '../../../shared/job/gpu';
import { freeName } from '../../../shared/job/infer';
import { isRecord, valueAt } from '../../../shared/job/json';
import { argValue, isSingleLaunch } from '../../../shared/job/launches';
import { paramScope } from '../../../shared/job/params';
import { printInline } from '../../../shared/job/print';
import type { ArgValue, BufferSpec, Job, LaunchStep, Numeric } from '../../../shared/job/schema';
import { takesMemory, type KernelArg, type KernelInfo } from '../../../shared/kernel';
import type { JobPath } from '../../../shared/problem';

/** A kernel with the job that would be inferred for it. What differs from that is the user's. */
export interface Baseline {
  readonly kernel: KernelInfo;
  readonly job: Job;
  readonly sourceText: string;
}

const SIZES = ['global', 'local', 'offset'] as const;

export const same = (a: unknown, b: unknown) => printInline(a) === printInline(b);
const launchOf = ({ job }: Baseline) => job.steps[0] as LaunchStep;
const defaultOf = (from: Baseline, arg: KernelArg) => argValue(launchOf(from), from.kernel, arg);
const named = ({ args }: KernelInfo, name: string) => args.find((arg) => arg.name === name);
const bufferOf = (job: Job, name: unknown) =>
  valueAt(job.buffers, [String(name)]) as BufferSpec | undefined;

/** Whether any text inside a value has the name as a word. Keys don't count. */
export function mentions(value: unknown, name: string): boolean {
  if (typeof value === 'string') return value.split(/\W+/).includes(name);
  const parts = typeof value === 'object' && value ? Object.values(value) : [];
  return parts.some((part) => mentions(part, name));
}

/** Whether `now` is `was` with edits, rather than another kernel. */
export function isRevision(was: KernelInfo, now: KernelInfo): boolean {
  const kept = now.args.filter((arg) => named(was, arg.name)).length;
  if (was.name !== now.name) return kept === was.args.length && kept === now.args.length;
  const types = ({ args }: KernelInfo) => args.map((arg) => arg.type);
  return 2 * kept >= Math.min(was.args.length, now.args.length) || same(types(was), types(now));
}

/** Whether `now` is other code than `was`, even if it takes the same arguments. */
function doesOtherWork(was: Baseline, now: Baseline): boolean {
  if (was.kernel.name === now.kernel.name) return !isRevision(was.kernel, now.kernel);
  // One text has both, or more than the name has changed.
  const names = [was.kernel.name, now.kernel.name];
  const unnamed = ({ sourceText }: Baseline) =>
    sourceText.split(/\b|\s+/).filter((word) => word.trim() && !names.includes(word));
  return was.sourceText === now.sourceText || !same(unnamed(was), unnamed(now));
}

function formOf({ kind, type, layout }: KernelArg): unknown {
  if (kind === 'image') return type;
  if (kind !== 'value' || !layout || layout.kind === 'scalar') return kind;
  return layout.kind === 'vector' ? layout.width : layout.name;
}

/** A three-way merge of one launch: the old kernel's defaults, the user's job and the new defaults. */
class Merge {
  private readonly step: LaunchStep;
  /** Only a job of one launch is wholly about this kernel, so only there may sizes change. */
  private readonly alone: boolean;
  private readonly replaced: boolean;

  constructor(
    private readonly job: Job,
    path: JobPath,
    private readonly was: Baseline,
    private readonly now: Baseline,
  ) {
    this.step = valueAt(job, path) as LaunchStep;
    this.alone = isSingleLaunch(job);
    this.replaced = !isRevision(was.kernel, now.kernel);
  }

  apply(): void {
    const { job, step, was, now } = this;
    const before = { ...step };
    const usedParams = Object.keys(job.params ?? {}).filter((name) => this.usesParam(name));
    if (this.alone) this.mergeSizes();
    if (this.alone && this.replaced) delete job.expect;
    if (doesOtherWork(was, now)) {
      delete step.bytes;
      delete step.flops;
    }

    const olds = now.kernel.args.map((arg, i) => this.predecessor(arg, i));
    const values = olds.map((old) => old && argValue(before, was.kernel, old));
    step.kernel = now.kernel.name;
    step.args = values.map((value) => value ?? null);
    for (const arg of was.kernel.args) {
      if (takesMemory(arg)) this.dropIfUnused(argValue(before, was.kernel, arg));
    }
    const args = now.kernel.args.map((arg, i) => {
      const old = olds[i];
      return [arg.name, old ? this.carried(old, arg, values[i]) : this.fresh(arg)] as const;
    });
    if (Array.isArray(before.args)) {
      step.args = args.map(([, value]) => value ?? null);
    } else {
      // A key that neither kernel has was typed by the user, who has a problem to read about it.
      const strays = Object.entries(before.args ?? {}).filter(([name]) => !named(was.kernel, name));
      const given = args.filter((entry): entry is [string, ArgValue] => entry[1] !== undefined);
      step.args = Object.fromEntries([...given, ...strays]);
    }
    this.mergeParams(usedParams);
  }

  private usesParam(name: string): boolean {
    const { job } = this;
    return mentions({ ...job, sources: [] }, name) || !!valueAt(job.tune, ['params', name]);
  }

  private mergeSizes(): void {
    const [base, theirs] = [launchOf(this.was), launchOf(this.now)];
    const { step } = this;
    const reset = this.replaced || base.global.length !== theirs.global.length;
    const untouched = SIZES.every((key) => same(step[key], base[key]));
    for (const key of SIZES) if (reset || untouched) Object.assign(step, { [key]: theirs[key] });
    const required = this.now.kernel.requiredWorkGroupSize;
    if (required && !same(required, this.was.kernel.requiredWorkGroupSize)) {
      step.local = required.slice(0, step.global.length);
    }
  }

  /** The old argument that a new one continues: of its name, or else renamed in place. */
  private predecessor(arg: KernelArg, index: number): KernelArg | undefined {
    const { was, now } = this;
    const inPlace = was.kernel.args[index];
    const renamed =
      !this.replaced &&
      was.kernel.args.length === now.kernel.args.length &&
      inPlace?.type === arg.type &&
      !named(now.kernel, inPlace.name);
    const old = named(was.kernel, arg.name) ?? (renamed ? inPlace : undefined);
    return old && formOf(old) === formOf(arg) ? old : undefined;
  }

  private carried(old: KernelArg, arg: KernelArg, value?: ArgValue): ArgValue | undefined {
    if (value === undefined) return this.replaced ? this.fresh(arg) : undefined;
    if (takesMemory(arg)) {
      this.followBuffer(old, arg, value);
      return value;
    }
    const theirs = defaultOf(this.now, arg);
    const untouched = same(value, defaultOf(this.was, old));
    const lostFraction =
      typeof value === 'number' && value % 1 && /char|short|int|long/.test(arg.type);
    const sized = typeof theirs === 'string' || isRecord(theirs);
    const reset = this.alone && (untouched || (this.replaced && sized));
    if (reset || lostFraction) return this.fresh(arg);
    if (arg.layout?.kind !== 'struct' || !isRecord(value)) return value;
    // The user's fields stay, as far as the struct still has them.
    const { fields, overlays = [] } = arg.layout;
    const had = defaultOf(this.was, old) as object;
    const added = Object.entries(this.adapted(theirs) as object).filter(([key]) => !(key in had));
    const kept = Object.entries(value).filter(([key]) =>
      [...fields, ...overlays].some(({ name }) => name === key),
    );
    return Object.fromEntries([...added, ...kept]);
  }

  private followBuffer(old: KernelArg, arg: KernelArg, name: ArgValue): void {
    const ours = bufferOf(this.job, name);
    const base = bufferOf(this.was.job, old.name)!;
    const theirs = bufferOf(this.now.job, arg.name)!;
    if (!ours) return;
    // An image's pixels are the user's choice, once they differ from the default.
    const follows = arg.kind === 'image' ? ours.type === base.type : !!arg.layout;
    const retyped = follows && base.type !== theirs.type;
    if (retyped) ours.type = theirs.type;
    if (!this.alone) return;
    const reshaped = !same(base.shape, theirs.shape);
    const resized = this.replaced && !same(ours.shape, theirs.shape);
    if (resized || (reshaped && same(ours.shape, base.shape)))
      ours.shape = this.adapted(theirs.shape);
    const untouched = same(ours.init?.random, base.init?.random) && !ours.init === !base.init;
    const changed = !same(base.init?.random, theirs.init?.random);
    if ((untouched && changed) || (this.replaced && (retyped || resized))) {
      ours.init = this.seeded(theirs.init);
    }
  }

  private seeded(init: BufferSpec['init']): BufferSpec['init'] {
    const seeds = Object.values(this.job.buffers ?? {}).map((buffer) => buffer.init?.seed);
    let seed = 1;
    while (seeds.includes(seed)) seed++;
    return init && { ...init, seed };
  }

  private fresh(arg: KernelArg): ArgValue | undefined {
    const { job } = this;
    const theirs = takesMemory(arg) && bufferOf(this.now.job, arg.name);
    if (!theirs) return this.adapted(defaultOf(this.now, arg));
    if (!this.alone && bufferOf(job, arg.name)?.type === theirs.type) return arg.name;
    const params = { ...job.params, ...this.now.job.params };
    const name = freeName(arg.name, (n) => !!bufferOf(job, n) || Object.hasOwn(params, n));
    const buffer = { ...theirs, shape: this.adapted(theirs.shape), init: this.seeded(theirs.init) };
    job.buffers = { ...job.buffers, [name]: buffer };
    return name;
  }

  /** Puts a default in terms of the launch's own sizes, where those don't use the inferred params. */
  private adapted<T>(value: T): T {
    const theirs = launchOf(this.now);
    const sizes = new Map<Numeric, Numeric>();
    for (const key of ['local', 'global'] as const) {
      theirs[key]?.forEach((param, axis) => {
        const size = this.step[key]?.[axis];
        if (size !== undefined && !mentions(size, String(param))) sizes.set(param, size);
      });
    }
    const term = (word: string) => {
      const size = String(sizes.get(word) ?? word);
      return /\W/.test(size) ? `(${size})` : size;
    };
    const adapt = (_: string, part: unknown) =>
      typeof part === 'string' ? (sizes.get(part) ?? part.replace(/\w+/g, term)) : part;
    return value === undefined ? value : (JSON.parse(JSON.stringify(value), adapt) as T);
  }

  private dropIfUnused(name: unknown): void {
    const { job } = this;
    if (typeof name !== 'string' || !bufferOf(job, name)) return;
    const others = ([key]: [string, unknown]) => key !== name;
    const buffers = Object.entries(job.buffers!).filter(others);
    const expect = Object.entries(job.expect ?? {}).filter(others);
    const steps = this.alone ? this.step.args : job.steps;
    const expressions = [...buffers.map(([, b]) => b.init), ...expect.map(([, e]) => e)];
    if (mentions([steps, expressions], name)) return;
    if (!this.alone && valueAt(job.expect, [name])) return;
    job.buffers = Object.fromEntries(buffers);
    if (job.expect) job.expect = expect.length ? Object.fromEntries(expect) : undefined;
  }

  private mergeParams(usedBefore: readonly string[]): void {
    const { job } = this;
    const [base, theirs] = [this.was.job.params!, this.now.job.params!];
    const params = { ...job.params };
    for (const [name, value] of Object.entries(theirs)) {
      if (!this.usesParam(name)) continue;
      const moved = this.alone && base[name] !== value;
      const stale = moved && (this.replaced || params[name] === base[name]);
      if (stale || !Object.hasOwn(params, name)) params[name] = value;
      // What fills a GPU with one kernel may keep it busy for hours with another.
      else if (this.replaced && this.alone && usesGpu(params[name]))
        params[name] = paramScope(withGpu(job, false)).value(name) as number;
    }
    const orphan = (name: string) => usedBefore.includes(name) && !this.usesParam(name);
    const kept = Object.entries(params).filter(([name]) => !(this.alone && orphan(name)));
    if (job.params || kept.length) job.params = Object.fromEntries(kept);
  }
}

/** The job with the launch at `path` moved from one kernel to another, or to its next version. */
export function retarget(job: Job, path: JobPath, was: Baseline, now: Baseline): Job {
  const next = JSON.parse(JSON.stringify(job)) as Job;
  new Merge(next, path, was, now).apply();
  return next;
}
