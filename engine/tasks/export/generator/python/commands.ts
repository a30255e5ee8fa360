import type { Argument, Commands, Datum, Direction, HostEnd, Issue } from '../language';
import type { Lines } from '../lines';
import { dtypeOf, types } from './types';

export const tuple = (items: readonly string[]): string =>
  `(${items.join(', ')}${items.length === 1 ? ',' : ''})`;

export const eventList = (events: readonly string[], unsure?: boolean): string =>
  unsure ? `drop_unset(${events.join(', ')})` : `[${events.join(', ')}]`;

const waitFor = ({ after, unsure }: Issue) =>
  after.length ? [`wait_for=${eventList(after, unsure)}`] : [];

const called = (issue: Issue, name: string, args: readonly string[]) =>
  `${name}(${[issue.queue, ...args, ...waitFor(issue)].join(', ')})`;

const assigned = ({ event }: Issue, code: string): Lines => [event ? `${event} = ${code}` : code];

const enqueue = (issue: Issue, command: string, ...args: string[]): Lines =>
  assigned(issue, called(issue, `cl.enqueue_${command}`, args));

function transfer(
  issue: Issue,
  way: Direction,
  memory: string,
  { array, start, end }: HostEnd,
  blocking: boolean,
  keys: readonly string[],
): Lines {
  const host = end ? `${array}[${start.text}:${end.text}]` : array;
  const ends = way === 'write' ? [memory, host] : [host, memory];
  if (blocking) return enqueue(issue, 'copy', ...ends, ...keys);
  return assigned(
    issue,
    `hold(${called(issue, 'cl.enqueue_copy', [...ends, ...keys, 'is_blocking=False'])})`,
  );
}

function valueOf(datum: Datum): string {
  if ('variable' in datum) return datum.variable;
  if ('scalar' in datum) return `${datum.typeName}(${datum.scalar})`;
  return `np.array(${types.vectorValue(datum.vector, datum.components)}, ${dtypeOf(datum.vector.scalar)})`;
}

function argumentOf(arg: Argument): string {
  if ('memory' in arg) return arg.memory ?? 'None';
  if ('sampler' in arg) return arg.sampler;
  return 'localBytes' in arg ? `cl.LocalMemory(${arg.localBytes})` : valueOf(arg.datum);
}

const map = (
  issue: Issue,
  mapped: string,
  rest: readonly string[],
  command: string,
  ...args: string[]
): Lines => [
  `${[mapped, issue.event ?? '_', ...rest].join(', ')} = ${called(issue, `cl.enqueue_${command}`, args)}`,
];

export const commands: Commands = {
  launch(issue, kernel, args, { global, local, offset } = { global: ['1'], local: ['1'] }) {
    const range = [
      tuple(global),
      local ? tuple(local) : 'None',
      ...(offset ? [tuple(offset)] : []),
    ];
    return [
      ...(args.length ? [`${kernel}.set_args(${args.map(argumentOf).join(', ')})`] : []),
      ...enqueue(issue, 'nd_range_kernel', kernel, ...range),
    ];
  },
  transferRange: (issue, way, buffer, host, blocking, offset) =>
    transfer(
      issue,
      way,
      buffer,
      host,
      blocking,
      offset === '0' ? [] : [`${way === 'write' ? 'dst' : 'src'}_offset=${offset}`],
    ),
  transferRect: (issue, way, buffer, host, blocking, own, region, pitches) =>
    transfer(issue, way, buffer, host, blocking, [
      `buffer_origin=${tuple(own.origin)}`,
      'host_origin=(0, 0, 0)',
      `region=${tuple(region)}`,
      `buffer_pitches=${tuple(own.pitches)}`,
      `host_pitches=${tuple(pitches)}`,
    ]),
  transferImage: (issue, way, image, host, blocking, origin, region, pitches) =>
    transfer(issue, way, image, host, blocking, [
      `origin=${tuple(origin)}`,
      `region=${tuple(region)}`,
      `pitches=${tuple(pitches)}`,
    ]),
  copyRange: (issue, from, to, [source, target], bytes) =>
    enqueue(
      issue,
      'copy',
      to,
      from,
      `byte_count=${bytes}`,
      `src_offset=${source}`,
      `dst_offset=${target}`,
    ),
  copyRect: (issue, from, to, source, target, region) =>
    enqueue(
      issue,
      'copy',
      to,
      from,
      `src_origin=${tuple(source.origin)}`,
      `dst_origin=${tuple(target.origin)}`,
      `region=${tuple(region)}`,
      `src_pitches=${tuple(source.pitches)}`,
      `dst_pitches=${tuple(target.pitches)}`,
    ),
  copyImage(issue, from, to, source, target, region) {
    const images = typeof source !== 'string' && typeof target !== 'string';
    const places = [source, target].map((place, i) =>
      typeof place === 'string'
        ? `offset=${place}`
        : `${images ? ['src_', 'dest_'][i] : ''}origin=${tuple(place)}`,
    );
    return enqueue(issue, 'copy', to, from, ...places, `region=${tuple(region)}`);
  },
  fillBuffer: (issue, buffer, value, offset, bytes, patternBytes) =>
    enqueue(
      issue,
      'fill_buffer',
      buffer,
      valueOf(value) + (patternBytes ? `.tobytes()[:${patternBytes}]` : ''),
      offset,
      bytes,
    ),
  fillImage: (issue, image, colour, origin, region) =>
    enqueue(issue, 'fill_image', image, valueOf(colour), tuple(origin), tuple(region)),
  mapBuffer: (issue, mapped, buffer, flag, offset, bytes) =>
    map(
      issue,
      mapped,
      [],
      'map_buffer',
      buffer,
      `cl.map_flags.${flag}`,
      offset,
      tuple([bytes]),
      'np.uint8',
    ),
  mapImage: (issue, mapped, image, flag, origin, region, pitches) =>
    map(
      issue,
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
  unmap: (issue, mapped) => assigned(issue, called(issue, `${mapped}.base.release`, [])),
  migrate: (issue, memories, toHost) =>
    enqueue(
      issue,
      'migrate_mem_objects',
      `[${memories.join(', ')}]`,
      toHost ? 'cl.mem_migration_flags.HOST' : '0',
    ),
  order: (issue, kind) => enqueue(issue, kind),
};
