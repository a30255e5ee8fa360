import type { Node } from '../../clang/tree';
import { between, upperBound, varyingIn, type Facts } from '../algebra/bounds';
import { paramsOf } from '../algebra/params';
import { of, ONE, ZERO, type Polynomial, type Unknown } from '../algebra/polynomial';
import { isReal, widthOf, type Lane } from '../walk/layout';
import type { Domain, Launch, Memory, Touch } from '../walk/model';
import * as C from './arithmetic';

/** One way in which the kernel reaches into memory, for all work-items and passes at once. */
export class Access {
  private readonly bounds: { end?: Polynomial } = {};

  readonly memory;
  readonly offset;
  readonly mode;
  readonly site;
  readonly expected;
  readonly width;
  readonly scalar;

  constructor(
    touch: Touch<Polynomial>,
    readonly path: Facts,
    /** It is in a loop whose end could not be told. */
    readonly loose: boolean,
  ) {
    ({
      memory: this.memory,
      offset: this.offset,
      mode: this.mode,
      site: this.site,
      expected: this.expected,
    } = touch);
    this.width = widthOf(touch.lanes);
    this.scalar = touch.lanes[0]?.scalar ?? '';
  }

  /** The byte after the last. */
  get end(): Polynomial | undefined {
    if (!('end' in this.bounds))
      this.bounds.end = upperBound(this.offset, this.path)?.plus(this.width);
    return this.bounds.end;
  }
}

/** A loop whose counters move by equal steps. */
export interface CountedLoop {
  readonly counter: Unknown;
  /** What its test adds to the path. */
  readonly test: Facts;
  readonly passes?: Polynomial;
}

interface Stored {
  readonly offset: Polynomial;
  readonly value: Polynomial;
  readonly scalar: string;
  readonly path: Facts;
}

const REMEMBERED_STORES = 64;

export const productOf = (factors: readonly Polynomial[]): Polynomial =>
  factors.reduce((a, b) => a.times(b), ONE);

/** What a kernel does over a whole launch, as polynomials of its ids, its counters and the params. */
export class Footprint implements Domain<Polynomial> {
  readonly accesses: Access[] = [];
  readonly loops: CountedLoop[] = [];
  /** The loops that are sure to end. */
  readonly bounded = new Set<Node>();
  /** The work-item functions that it calls, without `get_`, with the axes that it asks about. */
  readonly asked = new Map<string, Set<number>>();
  /** The differences that it tests, or takes a `min` by, where they vary. */
  readonly gaps = new Map<string, { readonly gap: Polynomial; readonly path: Facts }>();
  /** The params that it shifts by, and that it divides by. */
  readonly shifts = new Set<Unknown>();
  readonly divisors = new Set<Unknown>();
  /** The buffers whose contents decide a test. */
  readonly tested = new Set<string>();
  /** On each axis: the work-group's id, or with no local size the global id. */
  readonly outer: Polynomial[];
  readonly inner: Polynomial[];
  /** The passes of all loops, in one work-item. */
  work = ONE;
  /** How often a work-item comes to where the walk is. */
  passes = ONE;
  /** While a loop is only being tried, nothing is noted. */
  muted = 0;
  loose = 0;
  /** Some of the kernel could not be followed. */
  partial = false;
  private readonly seen = new Map<Node, Access>();
  private readonly stores = new Map<Memory, Stored[]>();
  private readonly loaded = new Map<string, Polynomial>();
  private readonly groups: Polynomial[];

  constructor(private readonly launch: Launch) {
    const { global, local } = launch;
    const idBelow = (count: Polynomial, axis: number) =>
      count.constant === 1 ? ZERO : between(0, count.minus(1), { axis });
    this.groups = global.map((size, axis) => (local ? size.over(local[axis]!)! : size));
    this.outer = this.groups.map(idBelow);
    this.inner = global.map((_, axis) => idBelow(local?.[axis] ?? ONE, axis));
  }

  readonly number = (value: number) => C.tamed(of(value), 'long');
  readonly given = (value: Polynomial) => value;
  readonly exact = (x: Polynomial) => x.value;
  readonly unknown = (scalar: string) => C.unknown(scalar);
  readonly apply = C.apply;
  readonly convert = C.convert;
  readonly truth = C.truth;

  arithmetic(operator: string, a: Polynomial, b: Polynomial, scalar: string, path: Facts) {
    const noted = /<<|>>/.test(operator)
      ? this.shifts
      : /[/%]/.test(operator)
        ? this.divisors
        : undefined;
    const divides = noted === this.divisors;
    if (noted && b.value !== undefined && !(divides && (isReal(scalar) || a.value !== undefined)))
      for (const param of paramsOf(b)) noted.add(param);
    if (operator === 'min') this.noteGap(a, b, path);
    return C.arithmetic(operator, a, b, scalar, path);
  }

  private noteGap(a: Polynomial, b: Polynomial, path: Facts): void {
    const gap = a.minus(b);
    if (!this.muted && gap.value === undefined) this.gaps.set(gap.key, { gap, path });
  }

  asks(name: string, axis?: number): boolean {
    const axes = this.asked.get(name);
    return !!axes && (axis === undefined || axes.has(axis));
  }

  compare(operator: string, a: Polynomial, b: Polynomial, scalar: string, path: Facts) {
    for (const { sources } of [a, b].flatMap(varyingIn))
      for (const name of sources) this.tested.add(name);
    this.noteGap(a, b, path);
    return C.compare(operator, a, b, scalar, path);
  }

  either(a: Polynomial, pathOfA: Facts, b: Polynomial, pathOfB: Facts, scalar: string) {
    return C.oneOf(
      [
        [a, pathOfA],
        [b, pathOfB],
      ],
      isReal(scalar),
    );
  }

  workItem(name: string, axis: number): Polynomial {
    const { global, local, offset } = this.launch;
    this.asked.set(name, (this.asked.get(name) ?? new Set<number>()).add(axis));
    if (!global[axis]) return /size|num/.test(name) ? ONE : ZERO;
    const [side, start] = [local?.[axis] ?? ONE, offset?.[axis] ?? ZERO];
    const [outer, inner] = [this.outer[axis]!, this.inner[axis]!];
    const values: Record<string, Polynomial> = {
      global_id: outer.times(side).plus(inner).plus(start),
      local_id: inner,
      group_id: outer,
      global_size: global[axis],
      local_size: side,
      num_groups: this.groups[axis]!,
      global_offset: start,
    };
    return values[name]!;
  }

  barrier(): void {
    this.asked.set('barrier', new Set());
  }

  declare(memory: Memory, lanes: readonly Lane[], values: readonly Polynomial[]): void {
    const stored = lanes.map(({ offset, scalar }, i) => ({
      offset: of(offset),
      value: values[i]!,
      scalar,
      path: [],
    }));
    if (memory.space === 'private') this.stores.set(memory, stored);
  }

  private initial(memory: Memory, offset: Polynomial, scalar: string): Polynomial {
    const contents = this.launch.contents.get(memory.name);
    const traits = { source: memory.name, real: isReal(scalar) };
    switch (contents?.kind) {
      case 'listed':
        return contents.values.get(offset.value!) ?? C.unknown(scalar);
      case 'ramp':
        return offset.times(contents.slope / memory.step).plus(contents.base);
      case 'first':
        return between(0, 1, traits);
      case 'random':
        if (traits.real) return between(contents.low, contents.end, traits);
        return between(contents.low, contents.end.minus(1), traits);
    }
    return C.unknown(scalar);
  }

  private load(memory: Memory, offset: Polynomial, scalar: string): Polynomial {
    const isArgument = memory.space === 'global' || memory.space === 'image';
    const stores = this.stores.get(memory) ?? [];
    const reaches = ({ offset: at }: Stored) =>
      isArgument ? at.key === offset.key : !at.minus(offset).value || memory.space === 'local';
    const key = [
      memory.name,
      memory.declared?.at?.offset,
      offset.key,
      scalar,
      stores.length,
    ].join();
    const known =
      memory.space === 'private' || memory.space === 'image' ? undefined : this.loaded.get(key);
    if (known) return known;
    const earlier = stores.filter((store) => store.scalar === scalar && reaches(store));
    const candidates = earlier.map(({ value, path }): C.Candidate => [value, path]);
    if (isArgument) candidates.push([this.initial(memory, offset, scalar), []]);
    // Another work-item may have stored it, whose ids are not this one's.
    const related = memory.space !== 'local' && (isArgument || offset.value !== undefined);
    const value = candidates.length
      ? C.oneOf(candidates, isReal(scalar), { related })
      : C.unknown(scalar);
    this.loaded.set(key, value);
    return value;
  }

  private store(memory: Memory, stored: Stored): void {
    const stores = this.stores.get(memory) ?? this.stores.set(memory, []).get(memory)!;
    if (!this.muted && stores.length < REMEMBERED_STORES) stores.push(stored);
  }

  /** What a counter holds when a work-item adds to it: at most what all the others have added. */
  private counted({ memory, offset, lanes }: Touch<Polynomial>, path: Facts, amount?: Polynomial) {
    const { scalar } = lanes[0]!;
    const { global, local } = this.launch;
    const first = memory.space === 'global' ? this.initial(memory, offset, scalar) : ZERO;
    if (!amount || isReal(scalar)) return first;
    const turns = productOf(memory.space === 'local' && local ? local : global).times(this.passes);
    const most = upperBound(amount, path);
    const before = between(0, most?.times(turns.minus(1)));
    this.store(memory, { offset, value: first.plus(before).plus(amount), scalar, path });
    return first.plus(before);
  }

  touch(touch: Touch<Polynomial>, path: Facts, stored: readonly Polynomial[] = []): Polynomial[] {
    const { memory, offset, lanes, mode, site } = touch;
    const last = this.seen.get(site);
    const repeats =
      last?.memory === memory &&
      last.mode === mode &&
      last.offset.key === offset.key &&
      last.path === path;
    if (!this.muted && !repeats) {
      const access = new Access(touch, path, this.loose > 0);
      this.seen.set(site, access);
      this.accesses.push(access);
    }
    if (mode === 'atomic') return [this.counted(touch, path, stored[0])];
    if (mode === 'read')
      return lanes.map((lane) => this.load(memory, offset.plus(lane.offset), lane.scalar));
    stored.forEach((value, i) => {
      const { offset: at, scalar } = lanes[i]!;
      this.store(memory, { offset: offset.plus(at), value, scalar, path });
    });
    return [];
  }

  accessesOf(name: string): Access[] {
    return this.accesses.filter(({ memory }) => memory.name === name && !memory.declared);
  }

  /** The expressions that reach into memory, of those that any work-item comes to. */
  get sites(): number {
    return this.seen.size;
  }
}
