import type { Node } from '../../clang/tree';
import { ONE, type Polynomial } from '../algebra/polynomial';
import { isReal, widthOf, type Lane } from '../walk/layout';
import type { Domain, Fork, Launch, Memory, Path, Touch } from '../walk/model';
import { apply, arithmetic, asType, isTrue, sample } from './numbers';

/** Something that Check would report, or that would spoil a run. */
export interface Fault {
  /** A `repeat` is a race of equal values, which does no harm. */
  readonly kind:
    'below' | 'beyond' | 'race' | 'repeat' | 'unset' | 'divergence' | 'endless' | 'idle' | 'zero';
  readonly memory?: Memory;
  readonly site?: Node;
  /** It happens whatever the values are that the rehearsal does not know. */
  readonly certain: boolean;
}

/** The bytes of some memory that were touched: from `low` up to `end`. */
export interface Reach {
  low: number;
  end: number;
  /** The end of those that were sure to be touched, and by what. */
  sure?: { readonly end: number; readonly site: Node };
  /** Some address was not known. */
  blind: boolean;
}

interface Visit {
  readonly item: number;
  readonly group: number;
  readonly phase: number;
  readonly atomic: boolean;
  readonly value?: number;
}

/** What has happened to the scalars of some memory, by their offsets. */
class Ledger {
  readonly reach: Reach = { low: 0, end: 0, blind: false };
  readonly values = new Map<number, number>();
  readonly reads = new Map<number, Visit>();
  readonly writes = new Map<number, Visit>();
  /** Of `__local` memory: the first phase in which each was written, and in which each was read. */
  readonly written = new Map<number, number>();
  readonly read = new Map<number, readonly [phase: number, site: Node]>();
  /** A write may have gone anywhere. */
  filled = false;
}

const PHASE_KEYS = 2 ** 26;

/** Runs work-items one after another on plain numbers, and notes what would go wrong together. */
export class Stage implements Domain<number> {
  readonly faults = new Map<string, Fault>();
  readonly ledgers = new Map<Memory, Ledger>();
  /** The expressions that reached into memory. */
  readonly sites = new Set<Node>();
  private group: readonly number[] = [];
  private inner: readonly number[] = [];
  private turn = { item: 0, group: 0, phase: 0 };
  /** The barriers that the group's first work-item passed. Unknown once one was in doubt. */
  private phases: number | undefined;
  private doubted = false;

  constructor(
    private readonly launch: Launch,
    /** The arguments that the kernel writes to. The others need no watching. */
    private readonly changing: ReadonlySet<string>,
  ) {}

  readonly number = (value: number) => value;
  readonly given = ({ value }: Polynomial) => value!;
  readonly unknown = () => NaN;
  readonly exact = (x: number) => (Number.isNaN(x) ? undefined : x);
  readonly apply = apply;
  readonly convert = (x: number, _: string, to: string) => asType(x, to);
  readonly truth = ([yes, no]: Fork<Path>) => (yes && no ? NaN : Number(!!yes));
  readonly either = (a: number, _: Path, b: number) => (a === b ? a : NaN);

  note(kind: Fault['kind'], certain: boolean, memory?: Memory, site?: Node): void {
    const key = `${kind} ${memory?.name ?? ''}`;
    if (!this.faults.get(key)?.certain) this.faults.set(key, { kind, memory, site, certain });
  }

  arithmetic(operator: string, a: number, b: number, scalar: string, path: Path): number {
    if (b === 0 && (operator === '/' || operator === '%') && !isReal(scalar))
      this.note('zero', !path.length);
    return arithmetic(operator, a, b, scalar);
  }

  /** A path that is not empty is one that the work-item may not have taken. */
  compare(operator: string, a: number, b: number, scalar: string, path: Path): Fork<Path> {
    if (Number.isNaN(a) || Number.isNaN(b)) return [[ONE], [ONE]];
    return isTrue(operator, a, b, scalar) ? [path, undefined] : [undefined, path];
  }

  workItem(name: string, axis: number): number {
    const { global, local, offset } = this.launch;
    const size = global[axis]?.value ?? 1;
    const [side, start] = [local?.[axis]?.value ?? 1, offset?.[axis]?.value ?? 0];
    const [group, inner] = [this.group[axis] ?? 0, this.inner[axis] ?? 0];
    if (name === 'global_id') return group * side + inner + start;
    if (name === 'global_size') return size;
    if (name === 'global_offset') return start;
    // The driver chooses the work-groups.
    if (!local && global[axis]) return NaN;
    return { local_id: inner, group_id: group, local_size: side }[name] ?? Math.ceil(size / side);
  }

  barrier(_: Node, path: Path): void {
    this.turn = { ...this.turn, phase: this.turn.phase + 1 };
    this.doubted ||= path.length > 0;
  }

  beginGroup(group: readonly number[]): void {
    this.group = group;
    this.turn = { ...this.turn, group: this.turn.group + 1 };
    [this.phases, this.doubted] = [undefined, false];
    for (const [{ space }, ledger] of this.ledgers) {
      if (space !== 'local') continue;
      for (const map of [ledger.reads, ledger.writes, ledger.written, ledger.read]) map.clear();
    }
  }

  /** Runs one work-item of the group. */
  play(inner: readonly number[], walk: () => void): void {
    this.inner = inner;
    this.turn = { ...this.turn, item: this.turn.item + 1, phase: 0 };
    walk();
    this.phases ??= this.turn.phase;
    if (this.phases !== this.turn.phase && !this.doubted) this.note('divergence', true);
  }

  /** Once all of the group's work-items have run. */
  endGroup(): void {
    for (const [memory, { read, written, filled }] of this.ledgers) {
      for (const [offset, [phase, site]] of filled ? [] : read)
        if (!(written.get(offset)! <= phase)) this.note('unset', true, memory, site);
    }
  }

  private ledgerOf(memory: Memory): Ledger {
    return this.ledgers.get(memory) ?? this.ledgers.set(memory, new Ledger()).get(memory)!;
  }

  declare(memory: Memory, lanes: readonly Lane[], given: readonly number[]): void {
    const { values } = this.ledgerOf(memory);
    values.clear();
    lanes.forEach(({ offset }, i) => values.set(offset, given[i]!));
  }

  private initial({ name, step, declared }: Memory, offset: number, scalar: string): number {
    const contents = declared ? undefined : this.launch.contents.get(name);
    switch (contents?.kind) {
      case 'listed':
        return contents.values.get(offset)?.value ?? NaN;
      case 'ramp':
        return asType(contents.slope * Math.floor(offset / step) + contents.base, scalar);
      case 'first':
        return Number(offset < step);
      case 'random': {
        const [low, end] = [contents.low.value!, contents.end.value!];
        const value = low + (end - low) * sample(name, offset);
        return isReal(scalar) ? value : Math.floor(value);
      }
    }
    return NaN;
  }

  private measure(
    { memory, offset, lanes, mode, site, shared }: Touch<number>,
    certain: boolean,
  ): void {
    const ledger = this.ledgerOf(memory);
    const { reach } = ledger;
    const end = offset + widthOf(lanes);
    this.sites.add(site);
    reach.blind ||= Number.isNaN(offset);
    ledger.filled ||= mode !== 'read' && (shared || Number.isNaN(offset));
    if (Number.isNaN(offset)) return;
    [reach.low, reach.end] = [Math.min(reach.low, offset), Math.max(reach.end, end)];
    if (certain && end > (reach.sure?.end ?? 0)) reach.sure = { end, site };
    // An unsigned index that went below zero has come round at the top.
    if (offset < 0 || offset >= 2 ** 31 * memory.step) this.note('below', certain, memory, site);
    else if (end > memory.bytes!) this.note('beyond', certain, memory, site);
  }

  private watch({ memory, mode, site }: Touch<number>, offset: number, value?: number): void {
    const { reads, writes, read } = this.ledgerOf(memory);
    const { item, group, phase } = this.turn;
    const visit = { item, group, phase, value, atomic: mode === 'atomic' };
    const key = memory.space === 'local' ? phase * PHASE_KEYS + offset : offset;
    const collides = (other?: Visit) =>
      other &&
      other.item !== item &&
      (other.group !== group || other.phase === phase) &&
      !(other.atomic && visit.atomic);
    const written = writes.get(key);
    if (mode !== 'read' && collides(reads.get(key))) this.note('race', true, memory, site);
    if (collides(written))
      this.note(
        value !== undefined && written!.value === value ? 'repeat' : 'race',
        true,
        memory,
        site,
      );
    if (mode !== 'read') writes.set(key, visit);
    else if (!reads.has(key)) reads.set(key, visit);
    if (memory.space === 'local' && mode !== 'write' && phase < (read.get(offset)?.[0] ?? Infinity))
      read.set(offset, [phase, site]);
  }

  touch(touch: Touch<number>, path: Path, stored: readonly number[] = []): number[] {
    const { memory, offset, lanes, mode, shared } = touch;
    const certain = !path.length;
    this.measure(touch, certain);
    const { values, written } = this.ledgerOf(memory);
    if (Number.isNaN(offset)) {
      if (mode !== 'read' && memory.space === 'private') values.clear();
      return lanes.map(this.unknown);
    }
    const isLocal = memory.space === 'local';
    const watched =
      certain &&
      !shared &&
      (isLocal || (memory.space === 'global' && this.changing.has(memory.name)));
    return lanes.map(({ offset: inside, scalar }, i) => {
      const at = offset + inside;
      const value = mode === 'write' ? stored[i] : undefined;
      if (watched) this.watch(touch, at, value);
      if (isLocal && mode === 'write' && !(written.get(at)! <= this.turn.phase))
        written.set(at, this.turn.phase);
      // What is there depends on the order of the work-items, which here is not the real one.
      if (isLocal) return NaN;
      const old =
        values.get(at) ??
        this.initial(memory, memory.space === 'image' ? this.turn.item * 4 + i : at, scalar);
      if (mode !== 'read') values.set(at, certain ? (value ?? old + stored[0]!) : NaN);
      return old;
    });
  }
}
