import type { Argument, Commands, HostValue, Direction, HostEnd, Ordering } from '../language';
import type { Lines } from '../lines';
import { dtypeOf, string, types } from './types';

export const tuple = (items: readonly string[]): string =>
  `(${items.join(', ')}${items.length === 1 ? ',' : ''})`;

export const eventList = (events: readonly string[], unsure?: boolean): string =>
  unsure ? `drop_unset(${events.join(', ')})` : `[${events.join(', ')}]`;

const waitFor = ({ after, unsure }: Ordering) =>
  after.length ? [`wait_for=${eventList(after, unsure)}`] : [];

export const called = (order: Ordering, name: string, args: readonly string[]) =>
  `${name}(${[order.queue, ...args, ...waitFor(order)].join(', ')})`;

export const assigned = ({ event }: Ordering, code: string): Lines => [
  event ? `${event} = ${code}` : code,
];

export const enqueue = (order: Ordering, command: string, ...args: string[]): Lines =>
  assigned(order, called(order, `cl.enqueue_${command}`, args));

export function transfer(
  order: Ordering,
  way: Direction,
  memory: string,
  { array, start, end }: HostEnd,
  blocking: boolean,
  keys: readonly string[],
): Lines {
  const host = end ? `${array}[${start.text}:${end.text}]` : array;
  const ends = way === 'write' ? [memory, host] : [host, memory];
  if (blocking) return enqueue(order, 'copy', ...ends, ...keys);
  return assigned(
    order,
    `hold(${called(order, 'cl.enqueue_copy', [...ends, ...keys, 'is_blocking=False'])})`,
  );
}

export function valueOf(hostValue: HostValue): string {
  if ('variable' in hostValue) return hostValue.variable;
  if ('scalar' in hostValue) return `${hostValue.typeName}(${hostValue.scalar})`;
  return `np.array(${types.vectorValue(hostValue.vector, hostValue.components)}, ${dtypeOf(hostValue.vector.scalar)})`;
}

function argumentOf(arg: Argument): string {
  if ('memory' in arg) return arg.memory ?? 'None';
  if ('pointer' in arg) return `cl.SVM(${arg.pointer})`;
  if ('sampler' in arg) return arg.sampler;
  return 'localBytes' in arg ? `cl.LocalMemory(${arg.localBytes})` : valueOf(arg.hostValue);
}

const map = (
  order: Ordering,
  mapped: string,
  rest: readonly string[],
  command: string,
  ...args: string[]
): Lines => [
  `${[mapped, order.event ?? '_', ...rest].join(', ')} = ${called(order, `cl.enqueue_${command}`, args)}`,
];

export const commands: Commands = {
  launch(order, kernel, args, { global, local, offset } = { global: ['1'], local: ['1'] }) {
    const range = [
      tuple(global),
      local ? tuple(local) : 'None',
      ...(offset ? [tuple(offset)] : []),
    ];
    const launch = called(order, 'cl.enqueue_nd_range_kernel', [kernel, ...range]);
    return [
      ...(args.length ? [`${kernel}.set_args(${args.map(argumentOf).join(', ')})`] : []),
      ...assigned(order, order.timedAs ? `timed(${string(order.timedAs)}, ${launch})` : launch),
    ];
  },
  transferRange: (order, way, buffer, host, blocking, offset) =>
    transfer(
      order,
      way,
      buffer,
      host,
      blocking,
      offset === '0' ? [] : [`${way === 'write' ? 'dst' : 'src'}_offset=${offset}`],
    ),
  transferRect: (order, way, buffer, host, blocking, own, region, pitches) =>
    transfer(order, way, buffer, host, blocking, [
      `buffer_origin=${tuple(own.origin)}`,
      'host_origin=(0, 0, 0)',
      `region=${tuple(region)}`,
      `buffer_pitches=${tuple(own.pitches)}`,
      `host_pitches=${tuple(pitches)}`,
    ]),
  transferImage: (order, way, image, host, blocking, origin, region, pitches) =>
    transfer(order, way, image, host, blocking, [
      `origin=${tuple(origin)}`,
      `region=${tuple(region)}`,
      `pitches=${tuple(pitches)}`,
    ]),
  copyRange: (order, from, to, [source, target], bytes) =>
    enqueue(
      order,
      'copy',
      to,
      from,
      `byte_count=${bytes}`,
      `src_offset=${source}`,
      `dst_offset=${target}`,
    ),
  copyRect: (order, from, to, source, target, region) =>
    enqueue(
      order,
      'copy',
      to,
      from,
      `src_origin=${tuple(source.origin)}`,
      `dst_origin=${tuple(target.origin)}`,
      `region=${tuple(region)}`,
      `src_pitches=${tuple(source.pitches)}`,
      `dst_pitches=${tuple(target.pitches)}`,
    ),
  copyImage(order, from, to, source, target, region) {
    const images = typeof source !== 'string' && typeof target !== 'string';
    const places = [source, target].map((place, i) =>
      typeof place === 'string'
        ? `offset=${place}`
        : `${images ? ['src_', 'dest_'][i] : ''}origin=${tuple(place)}`,
    );
    return enqueue(order, 'copy', to, from, ...places, `region=${tuple(region)}`);
  },
  fillBuffer: (order, buffer, value, offset, bytes, patternBytes) =>
    enqueue(
      order,
      'fill_buffer',
      buffer,
      valueOf(value) + (patternBytes ? `.tobytes()[:${patternBytes}]` : ''),
      offset,
      bytes,
    ),
  fillImage: (order, image, colour, origin, region) =>
    enqueue(order, 'fill_image', image, valueOf(colour), tuple(origin), tuple(region)),
  mapBuffer: (order, mapped, buffer, flag, offset, bytes) =>
    map(
      order,
      mapped,
      [],
      'map_buffer',
      buffer,
      `cl.map_flags.${flag}`,
      offset,
      tuple([bytes]),
      'np.uint8',
    ),
  mapImage: (order, mapped, image, flag, origin, region, pitches) =>
    map(
      order,
      mapped,
      pitches,
      'map_image',
      image,
      `cl.map_flags.${flag}`,
      tuple(origin),
      tuple(region),
      '(1,)',
      'np.uint8',
    ),
  unmap: (order, mapped) => assigned(order, called(order, `${mapped}.base.release`, [])),
  migrate: (order, memories, toHost) =>
    enqueue(
      order,
      'migrate_mem_objects',
      `[${memories.join(', ')}]`,
      toHost ? 'cl.mem_migration_flags.HOST' : '0',
    ),
  synchronize: (order, kind) => enqueue(order, kind),
};
