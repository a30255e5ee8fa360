/** A draft as a job, with the reason for each of its values. */
import type { Guess, Inferred } from '../../../shared/job/guess';
import { elementOf } from '../../../shared/job/inference/draft';
import { DEFAULT_SAMPLER, imageFor } from '../../../shared/job/inference/images';
import { randomRange } from '../../../shared/job/inference/roles';
import {
  JOB_VERSION,
  type ArgValue,
  type BufferSpec,
  type Init,
  type LaunchStep,
  type Numeric,
  type Value,
} from '../../../shared/job/schema';
import type { KernelArg } from '../../../shared/kernel';
import type { JobPath } from '../../../shared/problem';
import { builtinType } from '../../../shared/types/builtin';
import { wholeOf } from '../algebra/params';
import { formula, type Polynomial } from '../algebra/polynomial';
import { productOf, type Footprint } from '../footprint/footprint';
import type { Stage } from '../rehearsal/stage';
import { imageAxisName, type Contents } from '../walk/model';
import type { Axis, Draft } from './draft';
import { extentOf } from './extents';
import { nameSizes } from './names';
import { current, sizesIn, type Size } from './size';

const STEP = ['steps', 0];
const BY_NAME = 'It goes by its name and its type.';

class Writer {
  readonly guesses: Guess[] = [];
  readonly buffers: Record<string, BufferSpec> = {};
  /** The sizes that the job's expressions name. */
  readonly named = new Set<Size>();
  private seed = 0;

  constructor(
    private readonly draft: Draft,
    private readonly footprint: Footprint,
    private readonly stage?: Stage,
  ) {}

  guess(path: JobPath, reason: string): void {
    this.guesses.push({ path, reason });
  }

  numeric = (x: Polynomial): Numeric => {
    for (const size of sizesIn(x)) this.named.add(size);
    return x.constant ?? formula(x);
  };

  private global = (axis: Axis): Numeric => {
    const { extent, local, guarded } = axis;
    const size = this.draft.globalOf(axis);
    if (!local || !guarded || size.constant || size.key === extent.now.key)
      return this.numeric(size);
    return `roundUp(${this.numeric(extent.now)}, ${this.numeric(local.now)})`;
  };

  private init(contents: Contents): Init | undefined {
    if (contents.kind === 'random')
      return {
        random: [this.numeric(contents.low), this.numeric(current(contents.end))],
        seed: ++this.seed,
      };
    if (contents.kind !== 'ramp') return { expr: 'i == 0' };
    if (!contents.slope && contents.base) return { fill: contents.base };
    const { slope, base } = contents;
    const rise = slope < 1 ? `floor(i / ${1 / slope})` : slope > 1 ? `${slope} * i` : 'i';
    return slope
      ? { expr: base ? `${rise} ${base < 0 ? '-' : '+'} ${Math.abs(base)}` : rise }
      : undefined;
  }

  private setting(name: string, path: (keys: JobPath) => JobPath): Value {
    const setting = this.draft.settings.get(name)!;
    if (!setting.slots.length) this.guess(path([]), BY_NAME);
    return setting.written((slot, keys) => {
      this.guess(path(keys), slot.reason);
      return slot.definition || slot.free || this.named.has(slot)
        ? this.numeric(slot.now)
        : slot.value;
    });
  }

  private buffer(arg: KernelArg): void {
    const { draft, footprint } = this;
    const { name } = arg;
    const shape = extentOf(draft, footprint, name, undefined, this.stage);
    const spec: BufferSpec = (this.buffers[name] = {
      type: elementOf(arg).name,
      shape: shape.is.map(this.numeric),
    });
    this.guess(['buffers', name, 'shape'], shape.reason);
    const contents = draft.contents.get(name);
    const own = footprint.accessesOf(name);
    if (
      !contents ||
      (own.length && !footprint.partial && own.every(({ mode }) => mode === 'write'))
    )
      return;
    const init = this.init(contents.is);
    if (init) spec.init = init;
    this.guess(['buffers', name, 'init'], contents.reason || 'It is an input.');
  }

  private settingsBuffer({ name }: KernelArg): void {
    const spec = this.buffers[name]!;
    const length = this.draft.choices.settings.get(name)!;
    const isOne = length === 1 || spec.shape.length > 1 || spec.shape[0] !== length;
    const path = ['buffers', name, 'init', isOne ? 'fill' : 'values'];
    const values = this.setting(name, (keys) => [...path, ...keys.slice(Number(isOne))]) as Value[];
    spec.init = isOne ? { fill: values[0] } : { values };
  }

  private image(arg: KernelArg): void {
    const { draft, footprint } = this;
    const { name } = arg;
    const { sides } = draft.launch;
    const axes = [0, 1, 2].map((axis) => {
      const usual = sides![axis] ?? sides![0]!;
      const reach = productOf(extentOf(draft, footprint, imageAxisName(name, axis), [usual]).is);
      return sides![axis] || reach !== usual
        ? String(this.numeric(reach.value! > usual.value! ? reach : usual))
        : undefined;
    });
    const spec = (this.buffers[name] = imageFor(arg, { axes: axes as string[] }));
    this.guess(
      ['buffers', name, 'shape'],
      'It has a pixel for each work-item, and for all that they reach.',
    );
    if (arg.access === 'write') return;
    spec.init = { random: randomRange(builtinType(spec.type)), seed: ++this.seed };
    this.guess(['buffers', name, 'init'], 'It is an input.');
  }

  private argument(arg: KernelArg): ArgValue | undefined {
    const { draft, footprint } = this;
    const { name, kind } = arg;
    const path = [...STEP, 'args', name];
    if (kind === 'sampler') {
      this.guess(path, 'It suits whole coordinates, and forgives those outside the image.');
      return { ...DEFAULT_SAMPLER };
    }
    if (kind === 'local') {
      const { is, reason } = extentOf(
        draft,
        footprint,
        name,
        [productOf(draft.launch.local!)],
        this.stage,
      );
      this.guess([...path, 'local'], reason);
      return { local: this.numeric(productOf(is)) };
    }
    if (kind === 'image') this.image(arg);
    if (kind === 'buffer') this.buffer(arg);
    return kind === 'other' ? undefined : kind === 'value' ? 0 : name;
  }

  step(): LaunchStep {
    const { axes, choices, subject, settings } = this.draft;
    const { local, margin } = choices;
    const sizes = {
      global: axes.map(this.global),
      ...(local && { local: axes.map((axis) => this.numeric(wholeOf(axis.local!.now))) }),
      ...(margin && { offset: axes.map(() => margin.is) }),
    };
    this.guess(
      [...STEP, 'global'],
      [...new Set(axes.map(({ extent }) => extent.reason))].join(' '),
    );
    if (local) this.guess([...STEP, 'local'], local.reason);
    if (margin) this.guess([...STEP, 'offset'], margin.reason);
    const args: Record<string, ArgValue> = {};
    for (const arg of subject.kernel.args) {
      const value = this.argument(arg);
      if (value !== undefined) args[arg.name] = value;
    }
    // Last, when it is known which of them other values depend on.
    for (const { definition } of this.draft.slots)
      if (definition) this.numeric(current(definition));
    for (const arg of subject.kernel.args.filter(({ name }) => settings.has(name))) {
      if (arg.kind === 'buffer') this.settingsBuffer(arg);
      else args[arg.name] = this.setting(arg.name, (keys) => [...STEP, 'args', arg.name, ...keys]);
    }
    return { kernel: subject.kernel.name, ...sizes, args };
  }
}

/** The job has no sources yet. `kept` are params even if nothing depends on them. */
export function writeJob(
  draft: Draft,
  footprint: Footprint,
  stage?: Stage,
  kept: readonly Size[] = [],
): Inferred {
  nameSizes(draft);
  const writer = new Writer(draft, footprint, stage);
  for (const size of kept) writer.named.add(size);
  const step = writer.step();
  const sizes = [...new Set([...(draft.product ?? []), ...draft.spanning, ...draft.sizes])].filter(
    (size) => writer.named.has(size),
  );
  const params = Object.fromEntries(sizes.map(({ name, value }) => [name, value]));
  // A square work-group is always a param, for `--set` and for Tune.
  const [side, ...others] = step.local ?? [];
  const isSquare = typeof side === 'number' && side > 1 && others.every((other) => other === side);
  const isFree =
    !Object.hasOwn({ ...params, ...writer.buffers }, 'WG') &&
    !draft.subject.kernel.requiredWorkGroupSize;
  if (isSquare && isFree) {
    [params.WG, step.local] = [side, step.local!.map(() => 'WG')];
    writer.guesses.unshift({ path: ['params', 'WG'], reason: 'It is the local size.' });
  }
  const chosen = sizes.map(({ name, free, reason }) => ({
    path: ['params', name],
    reason: free ? 'The kernel leaves this size open, and this one runs quickly.' : reason,
  }));
  return {
    job: { version: JOB_VERSION, sources: [], params, buffers: writer.buffers, steps: [step] },
    guesses: [...chosen, ...writer.guesses],
  };
}
