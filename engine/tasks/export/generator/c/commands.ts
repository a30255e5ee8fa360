import type { Argument, Commands, Datum, HostEnd, Issue } from '../language';
import { commentText, indent, type Lines } from '../lines';
import { types } from './types';

const VERBS = { read: 'Read', write: 'Write' };

const sizes = (list?: readonly string[]) => (list ? `(size_t[]){${list.join(', ')}}` : 'NULL');
const flag = (on: boolean) => (on ? 'CL_TRUE' : 'CL_FALSE');
const pointer = ({ array, start }: HostEnd) =>
  start.text === '0' ? array : `&${array}[${start.text}]`;

export const checked = (name: string, ...args: string[]): string =>
  `CHECK(${name}(${args.join(', ')}));`;

function addressOf(datum: Datum): string {
  if ('variable' in datum) return `&${datum.variable}`;
  if ('vector' in datum) return `&${types.vectorValue(datum.vector, datum.components)}`;
  return `&(${datum.typeName}){${datum.scalar}}`;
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
function issued(
  { after, unsure = false, event, again }: Issue,
  call: (tail: string[]) => Lines,
): Lines {
  return withWaitList(after, unsure, (list) => {
    if (!event || !again) return call([...list, event ? `&${event}` : 'NULL']);
    if (!after.includes(event))
      return [`release_event(${event});`, ...call([...list, `&${event}`])];
    return [
      `cl_event last_event = ${event};`,
      ...call([...list, `&${event}`]),
      'release_event(last_event);',
    ];
  });
}

const enqueue = (issue: Issue, command: string, ...args: string[]): Lines =>
  issued(issue, (tail) => [checked(`clEnqueue${command}`, issue.queue, ...args, ...tail)]);

const map = (issue: Issue, mapped: string, command: string, ...args: string[]): Lines => [
  `void *${mapped};`,
  ...issued(issue, (tail) => [
    `${mapped} = clEnqueue${command}(${[issue.queue, ...args, ...tail, '&error_code'].join(', ')});`,
    `check_status(error_code, "clEnqueue${command}", __LINE__);`,
  ]),
];

function sizeAndValue(arg: Argument): string[] {
  if ('memory' in arg) return ['sizeof(cl_mem)', arg.memory ? `&${arg.memory}` : 'NULL'];
  if ('sampler' in arg) return ['sizeof(cl_sampler)', `&${arg.sampler}`];
  if ('localBytes' in arg) return [arg.localBytes, 'NULL'];
  return [`sizeof(${arg.datum.typeName})`, addressOf(arg.datum)];
}

export const commands: Commands = {
  launch: (issue, kernel, args, range) => [
    ...args.map(
      (arg, i) =>
        `${checked('clSetKernelArg', kernel, String(i), ...sizeAndValue(arg))} // ${commentText(arg.name)}`,
    ),
    ...(range
      ? enqueue(
          issue,
          'NDRangeKernel',
          kernel,
          String(range.global.length),
          ...[range.offset, range.global, range.local].map(sizes),
        )
      : enqueue(issue, 'Task', kernel)),
  ],
  transferRange: (issue, way, buffer, host, blocking, offset, bytes) =>
    enqueue(issue, `${VERBS[way]}Buffer`, buffer, flag(blocking), offset, bytes, pointer(host)),
  transferRect: (issue, way, buffer, host, blocking, own, region, pitches) =>
    enqueue(
      issue,
      `${VERBS[way]}BufferRect`,
      buffer,
      flag(blocking),
      ...[own.origin, ['0', '0', '0'], region].map(sizes),
      ...own.pitches,
      ...pitches,
      pointer(host),
    ),
  transferImage: (issue, way, image, host, blocking, origin, region, pitches) =>
    enqueue(
      issue,
      `${VERBS[way]}Image`,
      image,
      flag(blocking),
      sizes(origin),
      sizes(region),
      ...pitches,
      pointer(host),
    ),
  copyRange: (issue, from, to, offsets, bytes) =>
    enqueue(issue, 'CopyBuffer', from, to, ...offsets, bytes),
  copyRect: (issue, from, to, source, target, region) =>
    enqueue(
      issue,
      'CopyBufferRect',
      from,
      to,
      ...[source.origin, target.origin, region].map(sizes),
      ...source.pitches,
      ...target.pitches,
    ),
  copyImage(issue, from, to, source, target, region) {
    if (typeof source === 'string') {
      return enqueue(
        issue,
        'CopyBufferToImage',
        from,
        to,
        source,
        sizes(target as string[]),
        sizes(region),
      );
    }
    return typeof target === 'string'
      ? enqueue(issue, 'CopyImageToBuffer', from, to, sizes(source), sizes(region), target)
      : enqueue(issue, 'CopyImage', from, to, ...[source, target, region].map(sizes));
  },
  fillBuffer: (issue, buffer, value, offset, bytes, patternBytes) =>
    enqueue(
      issue,
      'FillBuffer',
      buffer,
      addressOf(value),
      String(patternBytes ?? `sizeof(${value.typeName})`),
      offset,
      bytes,
    ),
  fillImage: (issue, image, colour, origin, region) =>
    enqueue(issue, 'FillImage', image, addressOf(colour), sizes(origin), sizes(region)),
  mapBuffer: (issue, mapped, buffer, access, offset, bytes) =>
    map(issue, mapped, 'MapBuffer', buffer, 'CL_TRUE', `CL_MAP_${access}`, offset, bytes),
  mapImage: (issue, mapped, image, access, origin, region, pitches) => [
    `size_t ${pitches.map((name) => `${name} = 0`).join(', ')};`,
    ...map(
      issue,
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
  unmap: (issue, mapped, memory) => enqueue(issue, 'UnmapMemObject', memory, mapped),
  migrate: (issue, memories, toHost) =>
    enqueue(
      issue,
      'MigrateMemObjects',
      String(memories.length),
      `(cl_mem[]){${memories.join(', ')}}`,
      toHost ? 'CL_MIGRATE_MEM_OBJECT_HOST' : '0',
    ),
  order: (issue, kind) => enqueue(issue, `${kind === 'marker' ? 'Marker' : 'Barrier'}WithWaitList`),
};
