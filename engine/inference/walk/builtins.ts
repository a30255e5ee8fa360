/** What OpenCL's built-in functions do to numbers and to memory, as far as a launch depends on it. */
import { argumentsOf, bare, type Node } from '../../clang/tree';
import { scalarOf, type Type } from '../../clang/types';
import { isReal, layoutOf, rangeOf, repeated, sizeOf } from './layout';
import type { Machine } from './machine';
import {
  imageAxisName,
  isMemory,
  Pointer,
  type Memory,
  type Path,
  type Touch,
  type Value,
} from './model';

/** One call of a built-in. */
class Call<N> {
  readonly types: (Type | undefined)[];
  readonly scalar: string;

  constructor(
    readonly machine: Machine<N>,
    readonly site: Node,
    readonly args: readonly Value<N>[],
  ) {
    this.types = argumentsOf(site).map(({ type }) => type);
    this.scalar = scalarOf(site.type) ?? 'long';
  }

  /** Lane `lane` of an argument. A scalar stands for every lane. */
  at(index: number, lane = 0): N {
    const value = this.args[index] ?? [];
    return this.machine.numeric(value[lane] ?? value[0]);
  }

  op(operator: string, a: N, b: N | number, scalar = this.scalar): N {
    const { domain, path } = this.machine;
    return domain.arithmetic(
      operator,
      a,
      typeof b === 'number' ? domain.number(b) : b,
      scalar,
      path,
    );
  }

  /** The result, lane by lane. */
  each(compute: (a: N, b: N, c: N) => N): N[] {
    const operands = (lane: number) => this.args.map((_, i) => this.at(i, lane)) as [N, N, N];
    return layoutOf(this.site.type).lanes.map((_, lane) => compute(...operands(lane)));
  }

  targetOf(index: number): Type | undefined {
    const type = this.types[index];
    return type?.kind === 'pointer' ? type.target : undefined;
  }

  pointer(index: number): Pointer<N> {
    return this.machine.pointer(this.args[index]?.[0]);
  }

  touch(at: Pointer<N>, how: Omit<Touch<N>, 'memory' | 'offset' | 'site'>, stored?: N[]): N[] {
    const { machine, site } = this;
    const { base: memory, offset } = at;
    if (!isMemory(memory) || !machine.state) return machine.unknown(how.lanes);
    return machine.domain.touch({ ...how, memory, offset, site }, machine.path, stored);
  }
}

type Builtin = <N>(call: Call<N>, match: RegExpExecArray) => Value<N> | undefined;

const workItem: Builtin = (call, [, name]) => {
  const { domain } = call.machine;
  const axis = domain.exact(call.at(0));
  call.machine.partial ||= axis === undefined;
  return [domain.workItem(name!.replace('enqueued_', ''), axis ?? 0)];
};

const linearId: Builtin = <N>(call: Call<N>, [, scope]: RegExpExecArray) => {
  const { domain } = call.machine;
  const axes = [...call.machine.launch.global.keys()];
  const add = (outer: N, axis: number) =>
    call.op(
      '+',
      call.op('*', outer, domain.workItem(`${scope}_size`, axis)),
      domain.workItem(`${scope}_id`, axis),
    );
  return [axes.reduceRight(add, domain.number(0))];
};

const vectorAccess: Builtin = (call, [, verb, aligned, half, width]) => {
  const { machine, site } = call;
  const first = verb === 'store' ? 1 : 0;
  const count = Number(width || 1);
  const scalar = half ? 'half' : (scalarOf(call.targetOf(first + 1)) ?? '');
  const step = sizeOf(scalar) * (aligned && count === 3 ? 4 : count);
  const at = machine.advanced(call.pointer(first + 1), call.at(first), step);
  const place = { at, lanes: repeated(scalar, count), site };
  return verb === 'load' ? machine.read(place) : void machine.write(place, call.args[0]!);
};

const atomic: Builtin = (call, [, verb]) => {
  const { machine } = call;
  const target = call.targetOf(0);
  const scalar =
    scalarOf(target) ?? /u?long|uint|float|double/.exec(target?.text ?? '')?.[0] ?? 'int';
  const adds = verb === 'inc' ? [machine.domain.number(1)] : verb === 'add' ? [call.at(1)] : [];
  const expected = verb === 'cmpxchg' ? machine.domain.exact(call.at(1)) : undefined;
  return call.touch(
    call.pointer(0),
    { lanes: repeated(scalar, 1), mode: 'atomic', expected },
    adds,
  );
};

/** Notes the first and the last element at each end. */
const groupCopy: Builtin = (call, [, strided]) => {
  const { machine } = call;
  for (const end of [1, 0]) {
    const { lanes, size } = layoutOf(call.targetOf(end));
    const start = call.pointer(end);
    const count = call.op('-', call.at(2), 1, 'long');
    const apart = strided && call.targetOf(end)?.space !== 'local';
    const last = machine.advanced(
      start,
      apart ? call.op('*', count, call.at(3), 'long') : count,
      size,
    );
    const how = { lanes, mode: end ? 'read' : 'write', shared: true } as const;
    for (const at of [start, last]) call.touch(at, how, machine.unknown(lanes));
  }
  return undefined;
};

/** Each coordinate is noted as an index into its axis. A sampler forgives any. */
const imageAccess: Builtin = (call, [, verb]) => {
  const { base } = call.pointer(0);
  const { machine, site, args, types } = call;
  const sampled = types[1]?.kind === 'other';
  const axes = /[23]d_array|3d/.test(types[0]?.text ?? '') ? 3 : args[1]!.length;
  if (isMemory(base) && !sampled) {
    args[1]!.slice(0, axes).forEach((coordinate, axis) => {
      const memory: Memory = { ...base, name: imageAxisName(base.name, axis) };
      const how = { lanes: repeated('uchar', 1), mode: verb as 'read' | 'write' };
      call.touch(new Pointer(memory, machine.numeric(coordinate)), how, []);
    });
  }
  const pixel = layoutOf(site.type).lanes;
  if (verb === 'write') return undefined;
  return call.touch(call.pointer(0), { lanes: pixel, mode: 'read', shared: true });
};

const imageSize: Builtin = (call, [, what]) => {
  const { domain, launch } = call.machine;
  const { sides } = launch;
  if (!sides) return undefined;
  const side = (axis: number) => domain.given(sides[axis] ?? sides[0]!);
  const axis = ['width', 'height', 'depth'].indexOf(what!);
  return layoutOf(call.site.type).lanes.map((_, lane) => side(axis < 0 ? lane : axis));
};

const conversion: Builtin = (call, [, saturated, rounding]) => {
  const { domain, path } = call.machine;
  const from = scalarOf(call.types[0]) ?? 'int';
  const [low, high] = rangeOf(call.scalar);
  const rounds = { e: 'round', p: 'ceil', n: 'floor' }[rounding ?? ''];
  return call.each((x) => {
    if (rounds && isReal(from) && !isReal(call.scalar)) x = domain.apply(rounds, [x], from);
    if (saturated && sizeOf(call.scalar) < 4)
      x = call.op('min', call.op('max', x, low, from), high, from);
    return domain.convert(x, from, call.scalar, path);
  });
};

const select: Builtin = (call) => {
  const { domain, path } = call.machine;
  return call.each((a, b, test) => {
    const [yes, no] = domain.compare('!=', test, domain.number(0), 'int', path);
    return yes && no ? domain.either(b, yes, a, no, call.scalar) : yes ? b : a;
  });
};

const anyOrAll: Builtin = (call, [name]) => {
  const { domain, path } = call.machine;
  // `along` is the path on which no lane has yet settled the answer.
  let along: Path | undefined = path;
  let settled: Path | undefined;
  for (const lane of call.args[0]!.keys()) {
    if (!along) break;
    const [yes, no] = domain.compare('!=', call.at(0, lane), domain.number(0), 'int', along);
    if (name === 'any' ? yes : no) settled = path;
    along = name === 'any' ? no : yes;
  }
  return [domain.truth(name === 'any' ? [settled, along] : [along, settled], path)];
};

const geometric: Builtin = (call, [, name]) => {
  const { domain } = call.machine;
  const terms = call.args[0]!.map((_, lane) => {
    const x =
      name === 'distance' ? call.op('-', call.at(0, lane), call.at(1, lane)) : call.at(0, lane);
    return call.op('*', x, name === 'dot' ? call.at(1, lane) : x);
  });
  const sum = terms.reduce((a, b) => call.op('+', a, b));
  return [name === 'dot' ? sum : domain.apply('sqrt', [sum], call.scalar)];
};

const BUILTINS: readonly (readonly [RegExp, Builtin])[] = [
  [
    /^get_((?:global|local|group)_id|(?:global|(?:enqueued_)?local)_size|num_groups|global_offset)$/,
    workItem,
  ],
  [/^get_(global|local)_linear_id$/, linearId],
  [/^get_work_dim$/, ({ machine }) => [machine.domain.number(machine.launch.global.length)]],
  [
    /^(?:work_group_)?barrier$/,
    ({ machine, site }) => void (machine.state && machine.domain.barrier(site, machine.path)),
  ],
  [/^v(load|store)(a?)(_half)?(\d*)(?:_rt.)?$/, vectorAccess],
  [/^atom(?:ic)?_(?!work_item)(?:fetch_)?([a-z]+)/, atomic],
  [/^async_work_group(_strided)?_copy$/, groupCopy],
  [/^(read|write)_image/, imageAccess],
  [/^get_image_(width|height|depth|dim)$/, imageSize],
  [/^convert_[a-z]+\d*(_sat)?(?:_rt(.))?$/, conversion],
  [/^(?:mad24|mad|fma)$/, (call) => call.each((a, b, c) => call.op('+', call.op('*', a, b), c))],
  [/^mul24$/, (call) => call.each((a, b) => call.op('*', a, b))],
  [/^(?:native|half)_divide$/, (call) => call.each((a, b) => call.op('/', a, b))],
  [/^f?(min|max)$/, (call, [, name]) => call.each((a, b) => call.op(name!, a, b))],
  [/^clamp$/, (call) => call.each((x, low, high) => call.op('min', call.op('max', x, low), high))],
  [/^select$/, select],
  [/^(?:any|all)$/, anyOrAll],
  [/^(?:fast_)?(dot|length|distance)$/, geometric],
  [/^(?:printf|prefetch|wait_group_events)$/, () => undefined],
];

const other: Builtin = (call, [, name]) => {
  const { machine, site, args } = call;
  // As `sincos` and `fract` do, it may give a second result through a pointer.
  args.forEach(([at], i) => {
    const { lanes } = layoutOf(call.targetOf(i));
    if (at instanceof Pointer && call.targetOf(i))
      machine.write({ at, lanes, site }, machine.unknown(lanes));
  });
  machine.partial ||= !!bare(site.children[0] ?? site).target;
  return call.each((...operands) => machine.domain.apply(name!, operands, call.scalar));
};

const found = new Map<string, readonly [Builtin, RegExpExecArray]>();

function lookUp(name: string): readonly [Builtin, RegExpExecArray] {
  const [pattern, builtin] = BUILTINS.find(([p]) => p.test(name)) ?? [
    /^(?:native_|half_)?(.*)/,
    other,
  ];
  return [builtin, pattern.exec(name)!];
}

export function callBuiltin<N>(
  machine: Machine<N>,
  name: string,
  site: Node,
  args: readonly Value<N>[],
): Value<N> {
  const [builtin, match] = found.get(name) ?? found.set(name, lookUp(name)).get(name)!;
  return (
    builtin(new Call(machine, site, args), match) ?? machine.unknown(layoutOf(site.type).lanes)
  );
}
