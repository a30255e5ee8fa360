import type { Argument, Commands, HostValue, HostEnd, Ordering } from '../language';
import { commentText, indent, type Lines } from '../lines';
import { string } from './statements';
import { types } from './types';

const VERBS = { read: 'Read', write: 'Write' };

const sizes = (list?: readonly string[]) => (list ? `(size_t[]){${list.join(', ')}}` : 'NULL');
export const flag = (on: boolean) => (on ? 'CL_TRUE' : 'CL_FALSE');
export const pointer = ({ array, start }: HostEnd) =>
  start.text === '0' ? array : `&${array}[${start.text}]`;

export const checked = (name: string, ...args: string[]): string =>
  `CHECK(${name}(${args.join(', ')}));`;

export function addressOf(hostValue: HostValue): string {
  if ('variable' in hostValue) return `&${hostValue.variable}`;
  if ('vector' in hostValue) return `&${types.vectorValue(hostValue.vector, hostValue.components)}`;
  return `&(${hostValue.typeName}){${hostValue.scalar}}`;
}

/** Gives `use` a count and a list of events, of which those that don't exist yet are left out. */
export function withWaitList(
  events: readonly string[],
  unsure: boolean,
  use: (list: string[]) => Lines,
): Lines {
  if (!events.length) return use(['0', 'NULL']);
  const list = `{${events.join(', ')}}`;
  if (!unsure)
    return use([
      String(events.length),
      events.length > 1 ? `(cl_event[])${list}` : `&${events[0]}`,
    ]);
  const before = [
    `cl_event wait_list[] = ${list};`,
    `cl_uint wait_count = drop_unset(wait_list, ${events.length});`,
  ];
  return [
    '{',
    ...indent([...before, ...use(['wait_count', 'wait_count ? wait_list : NULL'])]),
    '}',
  ];
}

/** Gives `call` the last three arguments of a command. */
function enqueueWith(
  { after, unsure = false, event, again, timedAs }: Ordering,
  call: (tail: string[]) => Lines,
): Lines {
  return withWaitList(after, unsure, (list) => {
    if (!event) return call([...list, timedAs ? `event_to_time(${string(timedAs)})` : 'NULL']);
    if (!again) return call([...list, `&${event}`]);
    if (!after.includes(event))
      return [`release_event(${event});`, ...call([...list, `&${event}`])];
    return [
      `cl_event last_event = ${event};`,
      ...call([...list, `&${event}`]),
      'release_event(last_event);',
    ];
  });
}

export const enqueue = (order: Ordering, command: string, ...args: string[]): Lines =>
  enqueueWith(order, (tail) => [checked(`clEnqueue${command}`, order.queue, ...args, ...tail)]);

const map = (order: Ordering, mapped: string, command: string, ...args: string[]): Lines => [
  `void *${mapped};`,
  ...enqueueWith(order, (tail) => [
    `${mapped} = clEnqueue${command}(${[order.queue, ...args, ...tail, '&error_code'].join(', ')});`,
    `check_status(error_code, "clEnqueue${command}", __LINE__);`,
  ]),
];

function sizeAndValue(arg: Exclude<Argument, { pointer: string }>): string[] {
  if ('memory' in arg) return ['sizeof(cl_mem)', arg.memory ? `&${arg.memory}` : 'NULL'];
  if ('sampler' in arg) return ['sizeof(cl_sampler)', `&${arg.sampler}`];
  if ('localBytes' in arg) return [arg.localBytes, 'NULL'];
  return [`sizeof(${arg.hostValue.typeName})`, addressOf(arg.hostValue)];
}

const setArgument = (kernel: string, index: string, arg: Argument): string =>
  'pointer' in arg
    ? checked('clSetKernelArgSVMPointer', kernel, index, arg.pointer)
    : checked('clSetKernelArg', kernel, index, ...sizeAndValue(arg));

export const commands: Commands = {
  launch: (order, kernel, args, range) => [
    ...args.map((arg, i) => `${setArgument(kernel, String(i), arg)} // ${commentText(arg.name)}`),
    ...(range
      ? enqueue(
          order,
          'NDRangeKernel',
          kernel,
          String(range.global.length),
          ...[range.offset, range.global, range.local].map(sizes),
        )
      : enqueue(order, 'Task', kernel)),
    ...(order.timedAs && order.event
      ? [`time_event(${string(order.timedAs)}, ${order.event});`]
      : []),
  ],
  transferRange: (order, way, buffer, host, blocking, offset, bytes) =>
    enqueue(order, `${VERBS[way]}Buffer`, buffer, flag(blocking), offset, bytes, pointer(host)),
  transferRect: (order, way, buffer, host, blocking, own, region, pitches) =>
    enqueue(
      order,
      `${VERBS[way]}BufferRect`,
      buffer,
      flag(blocking),
      ...[own.origin, ['0', '0', '0'], region].map(sizes),
      ...own.pitches,
      ...pitches,
      pointer(host),
    ),
  transferImage: (order, way, image, host, blocking, origin, region, pitches) =>
    enqueue(
      order,
      `${VERBS[way]}Image`,
      image,
      flag(blocking),
      sizes(origin),
      sizes(region),
      ...pitches,
      pointer(host),
    ),
  copyRange: (order, from, to, offsets, bytes) =>
    enqueue(order, 'CopyBuffer', from, to, ...offsets, bytes),
  copyRect: (order, from, to, source, target, region) =>
    enqueue(
      order,
      'CopyBufferRect',
      from,
      to,
      ...[source.origin, target.origin, region].map(sizes),
      ...source.pitches,
      ...target.pitches,
    ),
  copyImage(order, from, to, source, target, region) {
    if (typeof source === 'string') {
      return enqueue(
        order,
        'CopyBufferToImage',
        from,
        to,
        source,
        sizes(target as string[]),
        sizes(region),
      );
    }
    return typeof target === 'string'
      ? enqueue(order, 'CopyImageToBuffer', from, to, sizes(source), sizes(region), target)
      : enqueue(order, 'CopyImage', from, to, ...[source, target, region].map(sizes));
  },
  fillBuffer: (order, buffer, value, offset, bytes, patternBytes) =>
    enqueue(
      order,
      'FillBuffer',
      buffer,
      addressOf(value),
      String(patternBytes ?? `sizeof(${value.typeName})`),
      offset,
      bytes,
    ),
  fillImage: (order, image, colour, origin, region) =>
    enqueue(order, 'FillImage', image, addressOf(colour), sizes(origin), sizes(region)),
  mapBuffer: (order, mapped, buffer, access, offset, bytes) =>
    map(order, mapped, 'MapBuffer', buffer, 'CL_TRUE', `CL_MAP_${access}`, offset, bytes),
  mapImage: (order, mapped, image, access, origin, region, pitches) => [
    `size_t ${pitches.map((name) => `${name} = 0`).join(', ')};`,
    ...map(
      order,
      mapped,
      'MapImage',
      image,
      'CL_TRUE',
      `CL_MAP_${access}`,
      sizes(origin),
      sizes(region),
      ...pitches.map((name) => `&${name}`),
    ),
  ],
  unmap: (order, mapped, memory) => enqueue(order, 'UnmapMemObject', memory, mapped),
  migrate: (order, memories, toHost) =>
    enqueue(
      order,
      'MigrateMemObjects',
      String(memories.length),
      `(cl_mem[]){${memories.join(', ')}}`,
      toHost ? 'CL_MIGRATE_MEM_OBJECT_HOST' : '0',
    ),
  synchronize: (order, kind) =>
    enqueue(order, `${kind === 'marker' ? 'Marker' : 'Barrier'}WithWaitList`),
};
