import type { Node } from '../../c/tree';
import { nodesOf, type Functions } from '../../c/walk';
import type { DeviceDescription } from '../../device/model';
import { evaluate, scopeOf } from '../../expression/compile';
import { unqualified, type KernelArg, type KernelInfo } from '../../kernel';
import { BUILTIN_TYPES, builtinType } from '../../types/builtin';
import type { ClType } from '../../types/model';
import { isInteger } from '../../types/scalars';
import type { ArgValue, BufferSpec, LaunchStep, Numeric, Value } from '../schema';
import type { Footprint } from './footprint';
import type { Grid } from './grid';
import { DEFAULT_SAMPLER, imageFor } from './images';
import { ANY, exactly, type Range } from './range';
import { defaultValue, holdsSize, randomRange } from './roles';
import { localElements, shapeFor, type Reach } from './shapes';
import { footprintOf } from './trace';

export interface Subject {
  readonly kernel: KernelInfo;
  readonly device: DeviceDescription;
  readonly functions: Functions;
}

/** One choice of sizes to try. */
export interface Sizing {
  readonly grid: Grid;
  readonly params: Readonly<Record<string, number>>;
  readonly local?: readonly Numeric[];
  /** The work-items left out at each edge, for a stencil that does not check its bounds. */
  readonly margin: number;
}

/** A `void*` points at bytes. */
export const elementOf = (arg: KernelArg): ClType => arg.layout ?? BUILTIN_TYPES.get('uchar')!;

const isReal = (type: ClType) => 'scalar' in type && !isInteger(type.scalar);

const counter =
  ({ params }: Sizing) =>
  (shape: readonly Numeric[]): number =>
    shape.reduce<number>((product, size) => product * evaluate(size, scopeOf(params)), 1);

const globalOf = ({ grid, margin }: Sizing): string[] =>
  grid.global.map((size) => (margin ? `${size} - ${2 * margin}` : size));

function valueOf({ name, layout }: KernelArg, grid: Grid): Value {
  const limit = holdsSize(layout) ? grid.limitOf(name) : undefined;
  return limit ?? (layout ? defaultValue(name, layout, grid.sizeOf) : 0);
}

/** A pointer to one struct of settings, which the kernel only ever reads as `p->field`. */
function pointsAtSettings({ name, kind, layout, access }: KernelArg, subject: Subject): boolean {
  if (kind !== 'buffer' || layout?.kind !== 'struct' || access !== 'read') return false;
  const body = subject.functions.get(unqualified(subject.kernel.name))?.body;
  const nodes = body ? nodesOf(body) : [];
  const isPointer = (node?: Node) => node?.op === 'name' && node.text === name;
  const firsts = nodes.filter(
    ({ op, args }) =>
      isPointer(args[0]) && (op === 'u*' || (op === 'index' && args[1]!.text === '0')),
  );
  return firsts.length > 0 && firsts.length === nodes.filter(isPointer).length;
}

export function trace(subject: Subject, sizing: Sizing): Footprint {
  const { kernel, functions } = subject;
  const count = counter(sizing);
  const args = new Map<string, Range>();
  const contents = new Map<string, Range>();
  const known = (name: string, type: ClType, value: Value): Range => {
    if (type.kind !== 'scalar') return ANY;
    const number = type.constants?.[value as string] ?? count([value as Numeric]);
    return { ...exactly(number), real: isReal(type), argument: name };
  };
  for (const arg of kernel.args) {
    const type = elementOf(arg);
    if (type.kind === 'struct' && (arg.kind === 'value' || pointsAtSettings(arg, subject))) {
      const values = valueOf(arg, sizing.grid) as Record<string, Value>;
      for (const field of type.fields) {
        const name = `${arg.name}.${field.name}`;
        args.set(name, known(name, field.type, values[field.name]!));
      }
    }
    const real = isReal(type);
    if (arg.kind === 'value') {
      args.set(arg.name, known(arg.name, type, valueOf(arg, sizing.grid)));
    } else if (arg.kind === 'buffer' || arg.kind === 'local') {
      args.set(arg.name, { ...exactly(0), pointer: { memory: arg.name, step: type.size } });
      const [low, end] = randomRange(type);
      if (arg.kind === 'buffer') contents.set(arg.name, { low, high: Math.max(1, end - 1), real });
    }
  }
  const [global, local] = [globalOf(sizing), sizing.local ?? []].map((sizes) =>
    sizes.map((size) => count([size])),
  ) as [number[], number[]];
  return footprintOf(functions, unqualified(kernel.name), {
    global,
    local,
    offset: sizing.margin,
    args,
    contents,
  });
}

export interface Draft {
  readonly buffers: Record<string, BufferSpec>;
  readonly step: LaunchStep;
  /** The size of each buffer. */
  readonly bytes: ReadonlyMap<KernelArg, number>;
  /** Work-items times the passes of their loops. */
  readonly work: number;
  /** The longest axis of any image. */
  readonly imageSide: number;
}

/** The buffers and the launch that go with a choice of sizes. */
export function draft(subject: Subject, sizing: Sizing): Draft {
  const { kernel, device } = subject;
  const { grid, params, local, margin } = sizing;
  const count = counter(sizing);
  const footprint = trace(subject, sizing);
  const doubled = Object.fromEntries(grid.axes.map((axis) => [axis, 2 * params[axis]!]));
  const larger = trace(subject, { ...sizing, params: { ...params, ...doubled } });

  const reachOf = (arg: KernelArg): Reach => {
    const use = footprint.uses.get(arg.name);
    return {
      elements: Math.ceil((use?.end ?? 0) / elementOf(arg).size),
      certain: !!use && !use.uncertain && !footprint.partial,
      fixed: use?.end === larger.uses.get(arg.name)?.end,
    };
  };

  const buffers: Record<string, BufferSpec> = {};
  const bytes = new Map<KernelArg, number>();
  const args: Record<string, ArgValue> = {};
  const locals = kernel.args.filter((arg) => arg.kind === 'local').length;
  let seed = 0;
  for (const arg of kernel.args) {
    const type = elementOf(arg);
    if (arg.kind === 'value') args[arg.name] = valueOf(arg, grid);
    if (arg.kind === 'local') {
      const room = (device.localMemory - kernel.localMemory) / locals / type.size;
      args[arg.name] = { local: localElements(reachOf(arg), local!, count(local!), room) };
    }
    if (arg.kind === 'sampler') args[arg.name] = { ...DEFAULT_SAMPLER };
    if (arg.kind === 'image') {
      const spec = (buffers[arg.name] = imageFor(arg, grid));
      const pixel = builtinType(spec.type)!;
      if (arg.access !== 'write') spec.init = { random: randomRange(pixel), seed: ++seed };
      bytes.set(arg, count(spec.shape) * pixel.size);
      args[arg.name] = arg.name;
    }
    if (pointsAtSettings(arg, subject)) {
      buffers[arg.name] = { type: type.name, shape: [1], init: { fill: valueOf(arg, grid) } };
      bytes.set(arg, type.size);
      args[arg.name] = arg.name;
    } else if (arg.kind === 'buffer') {
      const use = footprint.uses.get(arg.name);
      const output = arg.access !== 'read' && use?.written && !use.read;
      const shape = shapeFor(reachOf(arg), grid, local, count);
      buffers[arg.name] = { type: type.name, shape };
      if (!output) buffers[arg.name]!.init = { random: randomRange(type), seed: ++seed };
      bytes.set(arg, count(shape) * type.size);
      args[arg.name] = arg.name;
    }
  }
  const global = globalOf(sizing);
  const step: LaunchStep = {
    kernel: kernel.name,
    global,
    ...(local && { local: [...local] }),
    ...(margin > 0 && { offset: global.map(() => margin) }),
    args,
  };
  const sides = Object.values(buffers).flatMap(({ image, shape }) => (image ? shape : []));
  const imageSide = Math.max(0, ...sides.map((side) => count([side])));
  return { buffers, step, bytes, imageSide, work: count(global) * footprint.passes };
}
