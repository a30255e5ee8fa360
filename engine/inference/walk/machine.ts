import { initialValueOf, type Node } from '../../clang/tree';
import type { Type } from '../../clang/types';
import { layoutOf, type Lane } from './layout';
import {
  isMemory,
  Pointer,
  type Domain,
  type Fork,
  type Launch,
  type Memory,
  type Path,
  type Value,
} from './model';

export interface State<N> {
  readonly variables: Map<Node, Value<N>>;
  path: Path;
}

/** Somewhere that can be read or written. */
export interface Place<N> {
  readonly at: Pointer<N>;
  readonly lanes: readonly Lane[];
  readonly site: Node;
}

/** The walk has taken all the steps that it may. */
export class OutOfSteps extends Error {}

function commonStart(a: Path, b: Path): Path {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length === a.length ? a : a.slice(0, length);
}

/** The variables and the memory of a kernel that is being followed. */
export abstract class Machine<N> {
  /** Absent where no work-item arrives. */
  state: State<N> | undefined;
  steps = 0;
  mostSteps = Infinity;
  /** Something was met that can't be followed. */
  partial = false;
  private readonly arrays = new Map<Node, Memory>();

  constructor(
    readonly launch: Launch,
    readonly domain: Domain<N>,
  ) {}

  abstract value(node: Node): Value<N>;

  get path(): Path {
    return this.state?.path ?? [];
  }

  unknown(lanes: readonly Lane[]): N[] {
    return lanes.map(({ scalar }) => this.domain.unknown(scalar));
  }

  numeric(lane: N | Pointer<N> | undefined): N {
    // A pointer is only ever tested, and the workbench passes none that is null.
    if (lane instanceof Pointer) return this.domain.number(1);
    return lane ?? this.domain.unknown('int');
  }

  pointer(lane: N | Pointer<N> | undefined): Pointer<N> {
    return lane instanceof Pointer ? lane : new Pointer(undefined, this.domain.number(0));
  }

  /** `count` elements of `step` bytes further on. */
  advanced({ base, offset }: Pointer<N>, count: N, step: number): Pointer<N> {
    const { domain, path } = this;
    const bytes = domain.arithmetic('*', count, domain.number(step), 'long', path);
    return new Pointer(base, domain.arithmetic('+', offset, bytes, 'long', path));
  }

  /** The states on each side of a fork. */
  divide([yes, no]: Fork<Path>): Fork<State<N>> {
    const { state } = this;
    if (!state) return [undefined, undefined];
    const other = yes && no ? { variables: new Map(state.variables), path: no } : state;
    state.path = yes ?? no ?? state.path;
    return [yes && state, no && other];
  }

  either(a: Value<N>, pathOfA: Path, b: Value<N>, pathOfB: Path, type: Type | undefined): Value<N> {
    if (a === b) return a;
    const { domain } = this;
    const { lanes } = layoutOf(type);
    return a.map((x, i) => {
      const y = b[i] ?? x;
      if (x === y) return x;
      if (!(x instanceof Pointer)) {
        return y instanceof Pointer
          ? y
          : domain.either(x, pathOfA, y, pathOfB, lanes[i]?.scalar ?? '');
      }
      if (!(y instanceof Pointer) || !y.base) return x;
      this.partial ||= !!x.base && x.base !== y.base;
      return new Pointer(y.base, domain.either(x.offset, pathOfA, y.offset, pathOfB, 'long'));
    });
  }

  merged(a: State<N> | undefined, b: State<N> | undefined): State<N> | undefined {
    if (!a || !b) return a ?? b;
    const variables = new Map<Node, Value<N>>();
    for (const [declared, value] of a.variables) {
      const other = b.variables.get(declared);
      const { type } = declared;
      const held = type?.kind === 'function' ? type.result : type;
      if (other) variables.set(declared, this.either(value, a.path, other, b.path, held));
    }
    this.steps += variables.size >> 2;
    return { variables, path: commonStart(a.path, b.path) };
  }

  /** Arrays, and all that lives outside a work-item, are memory. The rest are variables. */
  addressOf(declared: Node): Pointer<N> {
    const { type } = declared;
    const space = type?.space === 'local' ? 'local' : 'private';
    const isGlobal = declared.kind === 'VarDecl' && declared.parent?.kind !== 'DeclStmt';
    const zero = this.domain.number(0);
    if (type?.kind !== 'array' && space !== 'local' && !isGlobal)
      return new Pointer(declared, zero);
    let memory = this.arrays.get(declared);
    if (!memory) {
      let element = type;
      while (element?.kind === 'array') element = element.element;
      const [bytes, step] = [layoutOf(type).size, layoutOf(element).size];
      memory = { name: declared.name ?? '', space, step, bytes, declared };
      this.arrays.set(declared, memory);
      if (isGlobal) this.declare(declared);
    }
    return new Pointer(memory, zero);
  }

  declare(declared: Node): void {
    const { base } = this.addressOf(declared);
    const initial = initialValueOf(declared);
    const { lanes } = layoutOf(declared.type);
    const value = initial && this.value(initial);
    if (!isMemory(base)) this.state?.variables.set(declared, value ?? this.unknown(lanes));
    else this.domain.declare(base, value ? lanes : [], value?.map((x) => this.numeric(x)) ?? []);
  }

  /** For each lane of a place, the variable's lanes that it may be. */
  private lanesIn(declared: Node, { at, lanes }: Place<N>): number[][] {
    const own = layoutOf(declared.type).lanes;
    const start = this.domain.exact(at.offset);
    return lanes.map(({ offset, scalar }) =>
      own.flatMap((lane, i) =>
        lane.scalar === scalar && (start === undefined || lane.offset === start + offset) ? i : [],
      ),
    );
  }

  read(place: Place<N>): Value<N> {
    const {
      at: { base, offset },
      lanes,
      site,
    } = place;
    const { domain, path } = this;
    if (!this.state) return this.unknown(lanes);
    if (isMemory(base))
      return domain.touch({ memory: base, offset, lanes, mode: 'read', site }, path);
    const held = base && this.state.variables.get(base);
    this.partial ||= !base;
    if (!held) return this.unknown(lanes);
    if (lanes === layoutOf(base.type).lanes) return held;
    return this.lanesIn(base, place).map(([first, ...others], i) => {
      const { scalar } = lanes[i]!;
      const join = (x: N | Pointer<N>, at: number) =>
        domain.either(this.numeric(x), path, this.numeric(held[at]), path, scalar);
      return others.reduce(join, held[first!] ?? domain.unknown(scalar));
    });
  }

  write(place: Place<N>, value: Value<N>): void {
    const {
      at: { base, offset },
      lanes,
      site,
    } = place;
    const { domain, path, state } = this;
    if (!state) return;
    this.partial ||= !base;
    if (isMemory(base)) {
      const stored = lanes.map((_, i) => this.numeric(value[i]));
      domain.touch({ memory: base, offset, lanes, mode: 'write', site }, path, stored);
    } else if (base) {
      const own = layoutOf(base.type).lanes;
      if (lanes === own) return void state.variables.set(base, value);
      const targets = this.lanesIn(base, place);
      const overlaid = targets.some(({ length }) => !length);
      const held = [...((!overlaid && state.variables.get(base)) || this.unknown(own))];
      targets.forEach((places, i) => {
        const { scalar } = lanes[i]!;
        for (const at of places)
          held[at] = (places.length === 1 ? value[i] : undefined) ?? domain.unknown(scalar);
      });
      state.variables.set(base, held);
    }
  }
}
