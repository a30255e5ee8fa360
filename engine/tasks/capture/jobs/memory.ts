import { CHANNEL_ORDERS, CHANNEL_TYPES, IMAGE_TYPES } from '../../../../shared/image-format';
import type { BufferSpec } from '../../../../shared/job/schema';
import type { KernelArg } from '../../../../shared/kernel';
import { fail } from '../../../../shared/problem';
import { volumeOf } from '../../../../shared/sizes';
import { BUILTIN_TYPES } from '../../../../shared/types/builtin';
import { IMAGE_AXES, pixelTypeOf } from '../../../../shared/types/image';
import type { ClType } from '../../../../shared/types/model';
import type { SeenLaunch, SeenMemory } from '../log/model';
import type { DataStore } from './data';

const BYTE = BUILTIN_TYPES.get('uchar')!;

/** One of a job's buffers, with the recorded files of what it held. */
export interface JobBuffer {
  readonly name: string;
  readonly type: ClType;
  readonly spec: BufferSpec;
  readonly before?: string;
  readonly after?: string;
  /** Some argument lets the kernel write to it. */
  readonly writable: boolean;
}

/** The stretch of a root object that one or more arguments stand for. */
interface Piece {
  readonly name: string;
  readonly memory: SeenMemory;
  readonly type: ClType;
  readonly from: number;
  readonly to: number;
  readonly indices: number[];
  writable: boolean;
}

export const nameIn = <Name extends string>(table: Record<Name, number>, value?: number) =>
  (Object.keys(table) as Name[]).find((name) => table[name] === value);

function imageOf({ type, order, channel, region }: NonNullable<SeenMemory['image']>) {
  const image = {
    kind: nameIn(IMAGE_TYPES, type),
    order: nameIn(CHANNEL_ORDERS, order),
    channel: nameIn(CHANNEL_TYPES, channel),
  };
  const pixel =
    image.order && image.channel && pixelTypeOf({ order: image.order, type: image.channel });
  if (!image.kind || !pixel)
    return fail(
      'input',
      `a job has no image of the order 0x${order.toString(16)} and the channel type 0x${channel.toString(16)}`,
    );
  const shape = region.slice(0, IMAGE_AXES[image.kind].length).reverse();
  return { image, shape, pixel: BUILTIN_TYPES.get(pixel)! };
}

/** What the pointer points at if the bytes are a whole number of those, and else something smaller. */
function typeOf({ layout }: KernelArg, { image, size, offset }: SeenMemory): ClType {
  if (image) return imageOf(image).pixel;
  const scalar = layout && 'scalar' in layout ? BUILTIN_TYPES.get(layout.scalar) : undefined;
  return [layout, scalar].find((type) => type && (size - offset) % type.size === 0) ?? BYTE;
}

function piecesOf(launch: SeenLaunch, args: readonly KernelArg[]): Piece[] {
  const pieces = new Map<string, Piece>();
  args.forEach((arg, index) => {
    const { memory } = launch.args[index]!;
    if (!memory || (arg.kind !== 'buffer' && arg.kind !== 'image')) return;
    const { id, origin, offset, size, image } = memory;
    const type = typeOf(arg, memory);
    const rows = image && volumeOf(image.region.slice(1));
    const to = origin + (rows && rows > 1 ? Math.max(size, rows * image.rowPitch) : size);
    const key = `${id} ${offset} ${type.name}`;
    if (!pieces.has(key))
      pieces.set(key, {
        name: arg.name,
        memory,
        type,
        from: origin + offset,
        to,
        indices: [],
        writable: false,
      });
    pieces.get(key)!.indices.push(index);
    pieces.get(key)!.writable ||= arg.access !== 'read';
  });
  return [...pieces.values()];
}

/** Those that share bytes belong together. Sub-buffers that don't are as good as buffers. */
function groupsOf(pieces: readonly Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  for (const piece of [...pieces].sort((a, b) => a.from - b.from || b.to - a.to)) {
    const overlaps = ({ memory, to }: Piece) =>
      memory.root === piece.memory.root && to > piece.from;
    const group = groups.find((members) => members.some(overlaps));
    if (group) group.push(piece);
    else groups.push([piece]);
  }
  return groups;
}

function shapeOf({ memory, type, from, to }: Piece, { global }: SeenLaunch): number[] {
  if (memory.image) return imageOf(memory.image).shape;
  const length = (to - from) / type.size;
  return volumeOf(global) === length && !global.includes(1) ? [...global].reverse() : [length];
}

/** The bytes from `from` to `to` of the pieces' root. What none of them covers is 0. */
function join(
  group: readonly Piece[],
  from: number,
  to: number,
  launch: SeenLaunch,
  data: DataStore,
) {
  if (group.some(({ memory }) => !launch.before[memory.id])) return undefined;
  const whole = group.find(
    ({ memory }) => !memory.image && memory.origin === from && memory.size === to - from,
  );
  if (whole) return launch.before[whole.memory.id];
  const bytes = Buffer.alloc(to - from);
  for (const { memory, to: end } of group) {
    const [held, rows] = [
      data.read(launch.before[memory.id]!),
      volumeOf(memory.image?.region.slice(1) ?? []),
    ];
    const [row, pitch] = [held.length / rows, (end - memory.origin) / rows];
    for (let i = 0; i < rows; i++)
      held.copy(bytes, memory.origin - from + i * pitch, i * row, (i + 1) * row);
  }
  return data.add(bytes);
}

/** The job's buffers for a launch, and the name of each argument's. */
export function buffersOf(launch: SeenLaunch, args: readonly KernelArg[], data: DataStore) {
  const pieces = piecesOf(launch, args);
  const buffers = new Map<Piece | string, JobBuffer>();

  function add(piece: Piece, more: Partial<BufferSpec>): void {
    const { name, memory, type, writable } = piece;
    const spec = { type: type.name, shape: shapeOf(piece, launch), ...more };
    if (memory.image) spec.image = { ...imageOf(memory.image).image, ...more.image };
    const [before, after] = [launch.before, launch.after].map((files) => {
      const file = files[memory.id];
      return file && memory.offset ? data.add(data.read(file).subarray(memory.offset)) : file;
    });
    buffers.set(piece, { name, type, spec, before, after, writable });
  }

  for (const group of groupsOf(pieces)) {
    const first = group[0]!;
    const [from, to] = [first.memory.origin, Math.max(...group.map((piece) => piece.to))];
    const svm = first.memory.kind === 'svm' || undefined;
    const covers =
      first.from === from && first.to === to && (!first.memory.image || group.length === 1);
    const leads = covers && group.every((piece) => (piece.from - from) % first.type.size === 0);
    let parent = first.name;
    if (leads) {
      add(first, { svm });
    } else {
      do parent += '_whole';
      while (args.some(({ name }) => name === parent));
      const spec = { type: BYTE.name, shape: [to - from], svm };
      buffers.set(parent, {
        name: parent,
        type: BYTE,
        spec,
        before: join(group, from, to, launch, data),
        writable: false,
      });
    }
    for (const piece of group.slice(leads ? 1 : 0)) {
      const { image } = piece.memory;
      const pitched =
        image && image.region[1]! > 1 ? { rowPitch: image.rowPitch / piece.type.size } : undefined;
      add(piece, {
        in: parent,
        offset: (piece.from - from) / (leads ? first.type.size : 1) || undefined,
        image: pitched,
      });
    }
  }
  const wholes = [...buffers].flatMap(([key, buffer]) => (typeof key === 'string' ? buffer : []));
  return {
    buffers: [...wholes, ...pieces.map((piece) => buffers.get(piece)!)],
    names: new Map(pieces.flatMap(({ name, indices }) => indices.map((index) => [index, name]))),
  };
}
