import type { DeviceDescription } from '../../../shared/device/model';
import { elementOf } from '../../../shared/job/inference/draft';
import { randomRange } from '../../../shared/job/inference/roles';
import { takesMemory, type KernelInfo } from '../../../shared/kernel';
import { builtinType } from '../../../shared/types/builtin';
import { lanesOf } from '../../../shared/types/lanes';
import { isInteger } from '../../../shared/types/scalars';
import type { Analysis } from '../../clang/analysis';
import type { Node } from '../../clang/tree';
import { wholeOf } from '../algebra/params';
import { of, ZERO, type Polynomial } from '../algebra/polynomial';
import type { Footprint } from '../footprint/footprint';
import { trace } from '../footprint/trace';
import type { Contents, Launch } from '../walk/model';
import { current, Size, sizesIn } from './size';
import { Setting, type Slot } from './slots';

/** A kernel, as both the driver and Clang see it. */
export interface Subject {
  readonly analysis: Analysis;
  readonly node: Node;
  readonly kernel: KernelInfo;
  readonly device: DeviceDescription;
  /** Lets other work in, and throws once the task is stopped. */
  readonly pause: () => Promise<void>;
}

/** A decision, and why it was made. */
export interface Reasoned<T> {
  readonly is: T;
  readonly reason: string;
}

export interface Sides extends Reasoned<readonly number[]> {
  /** The kernel is written for just these, so no other size is put in terms of them. */
  readonly fixed?: boolean;
}

/** A number, or a size of the launch. */
export type Choice = number | ((draft: Draft) => Polynomial);

/** What a launch is worked out from. The search changes one of these at a time. */
export interface Choices {
  readonly dimensions: number;
  /** The buffers that hold settings, with the number of their elements. */
  readonly settings: ReadonlyMap<string, number>;
  readonly local?: Sides;
  /** The work-items left out at each edge. */
  readonly margin?: Reasoned<number>;
  readonly contents?: Readonly<Record<string, Reasoned<Contents>>>;
  /** By the slot's label. */
  readonly values?: Readonly<Record<string, Reasoned<Choice>>>;
}

export interface Axis {
  /** The work-items that have work. */
  readonly extent: Size;
  readonly local?: Size;
  /** Where each work-group has a task of its own, such as a row: their number. */
  groups?: Size;
  /** The kernel tests its id, so there may be more work-items than work. */
  guarded: boolean;
}

/** While the kernel is probed, an axis is so long that only its own tests limit an id. */
const ENDLESS = 2 ** 40;

export const ZEROS: Contents = { kind: 'ramp', slope: 0, base: 0 };

export const randomIn = (low: number, end: number | Polynomial): Contents => ({
  kind: 'random',
  low: of(low),
  end: of(end),
});

/** A launch that is being worked out. */
export class Draft {
  readonly axes: Axis[];
  readonly settings = new Map<string, Setting>();
  readonly slots: Slot[];
  readonly contents = new Map<string, Reasoned<Contents>>();
  /** Of a matrix product: the sizes that are M, N and K. */
  product?: readonly Size[];

  constructor(
    readonly subject: Subject,
    readonly choices: Choices,
  ) {
    const { dimensions, local, settings } = choices;
    const sides = local?.is.map((side, axis) => new Size(`WG_${'XYZ'[axis]}`, side));
    this.axes = Array.from({ length: dimensions }, (_, axis) => ({
      extent: new Size('WHD'[axis]!, ENDLESS),
      local: sides?.[axis],
      guarded: false,
    }));
    for (const arg of subject.kernel.args) {
      const { name, kind, layout } = arg;
      const length = settings.get(name);
      const element = elementOf(arg);
      if (length)
        this.settings.set(name, new Setting(name, { ...element, kind: 'array', element, length }));
      else if (kind === 'value' && layout) this.settings.set(name, new Setting(name, layout));
      else if (takesMemory(arg)) {
        // A struct's integers may turn out to be counts.
        const counts =
          element.kind === 'struct' && lanesOf(element).some(({ scalar }) => isInteger(scalar));
        const whole = counts || arg.imageSuffix?.endsWith('i');
        const [low, end] = randomRange(
          whole ? builtinType('int') : kind === 'buffer' ? element : undefined,
        );
        // As of a pointer to arrays: nothing says what its bytes are.
        const isOpaque = kind === 'buffer' && !layout && !/void/.test(arg.type);
        const usual = isOpaque
          ? { is: ZEROS, reason: 'Zeros are valid for any type.' }
          : { is: randomIn(low, end), reason: '' };
        this.contents.set(name, choices.contents?.[name] ?? usual);
      }
    }
    this.slots = [...this.settings.values()].flatMap(({ slots }) => slots);
  }

  /** Those that nothing has been decided about. */
  get open(): Slot[] {
    return this.slots.filter(({ reason }) => !reason);
  }

  get sizes(): Size[] {
    return [
      ...this.axes.flatMap(({ extent, local, groups }) =>
        [extent, local ?? [], groups ?? []].flat(),
      ),
      ...this.slots,
    ];
  }

  /** The free sizes that the axes are made of, x first. */
  get spanning(): Size[] {
    return [...new Set(this.axes.flatMap(({ extent }) => sizesIn(extent.now)))].filter(
      ({ free }) => free,
    );
  }

  /** How many things the first axis is about, where several work-items share one. */
  get count(): Polynomial {
    const [{ extent, local }] = this.axes as [Axis];
    const [only, ...others] = sizesIn(extent.now).filter(({ free }) => free);
    return local && only && !others.length ? only.now : wholeOf(extent.now);
  }

  globalOf({ extent, local, guarded }: Axis): Polynomial {
    if (!local) return wholeOf(extent.now.minus(2 * (this.choices.margin?.is ?? 0)));
    return guarded ? wholeOf(extent.now.over(local.now)!).times(local.now) : extent.now;
  }

  get launch(): Launch {
    const { axes, choices, subject } = this;
    const contents = new Map<string, Contents>();
    for (const [name, { is }] of this.contents)
      contents.set(name, is.kind === 'random' ? { ...is, end: current(is.end) } : is);
    for (const [name, { values }] of this.settings) contents.set(name, { kind: 'listed', values });
    return {
      analysis: subject.analysis,
      kernel: subject.node,
      global: axes.map((axis) => this.globalOf(axis)),
      local: choices.local && axes.map(({ local }) => local!.now),
      offset: axes.map(() => (choices.margin ? of(choices.margin.is) : ZERO)),
      sides: axes.map(({ extent }) => wholeOf(extent.now)),
      contents,
    };
  }

  async trace(): Promise<Footprint> {
    await this.subject.pause();
    const footprint = trace(this.launch);
    // Each access keeps its end, so finding them here leaves no long step for later.
    for (const access of footprint.accesses) {
      void access.end;
      await this.subject.pause();
    }
    return footprint;
  }
}
