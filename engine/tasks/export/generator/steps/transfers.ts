import type { Init, StepOf } from '../../../../../shared/job/schema';
import { mapsForWriting } from '../../../../../shared/job/steps/map';
import { withInitials, writeContents } from '../contents';
import { counter, type Term } from '../expression/term';
import type { Direction, HostEnd, Ordering, Side } from '../language';
import type { Lines } from '../lines';
import type { JobBuffer, Program } from '../program';
import {
  alongX,
  hostEnd,
  packedSide,
  rectOf,
  resolvePart,
  startOf,
  texts,
  type Transfer,
} from './parts';
import type { StepContext } from './run';

/** The host's end of a step, with the lines that make it and that free it. */
interface Host {
  readonly end: HostEnd;
  readonly side: Side;
  readonly before: Lines;
  readonly after: Lines;
}

function hostCopy(
  buffer: JobBuffer,
  { other, region }: Transfer,
  { program, run }: StepContext,
): Host {
  const end = hostEnd(program, run.hostCopy(buffer), buffer.length, other, region);
  return { end, side: other, before: [], after: [] };
}

function staged(
  spec: Init,
  buffer: JobBuffer,
  { box, region }: Transfer,
  { program, bindings, path }: StepContext,
): Host {
  const { math, names, language } = program;
  const length = math.product(region);
  const array = { ...buffer, name: names.claim(`${buffer.key}_data`), length };
  const shape = box ? region.slice(0, buffer.shape.length).reverse() : [length];
  const subject =
    length.first === buffer.length.first
      ? buffer
      : { ...buffer, key: `this part of ${buffer.key}`, shape };
  return {
    end: { array: array.name, start: math.number(0) },
    side: packedSide(program, region),
    before: writeContents(program, {
      array,
      spec,
      subject,
      bindings: withInitials(program, bindings),
      path: [...path, 'data'],
    }),
    after: language.statements.free(array.name),
  };
}

function command(
  program: Program,
  order: Ordering,
  way: Direction,
  buffer: JobBuffer,
  { box, region, own }: Transfer,
  host: Pick<Host, 'end' | 'side'>,
  blocking: boolean,
): Lines {
  const { memory, type } = buffer;
  const commands = program.callsFor(buffer);
  const common = [order, way, memory.name, host.end, blocking] as const;
  const [row, slice] = rectOf(program, host.side, type).pitches;
  if (memory.image) {
    // The layers of a 1D array are its slices, and a flat image must have no slice pitch.
    const solid = memory.image === 'image3d' || memory.image === 'image2d_array';
    const pitches = [row, memory.image === 'image1d_array' ? row : solid ? slice : '0'];
    return commands.transferImage(...common, texts(own.origin), texts(region), pitches);
  }
  if (box)
    return commands.transferRect(
      ...common,
      rectOf(program, own, type),
      alongX(program, region, type),
      [row, slice],
    );
  return commands.transferRange(
    ...common,
    program.bytes(startOf(program, own), type),
    program.bytes(region[0], type),
  );
}

/** Moves all of a buffer to or from an array, and waits. */
export function transferWhole(
  way: Direction,
  buffer: JobBuffer,
  array: string,
  context: StepContext,
): Lines {
  const { program } = context;
  const transfer = resolvePart({}, buffer, context);
  const host = { end: { array, start: program.math.number(0) }, side: transfer.other };
  return command(program, { queue: 'queue', after: [] }, way, buffer, transfer, host, true);
}

export function writeWrite(step: StepOf<'write'>, context: StepContext): Lines {
  const { program, run, path } = context;
  const [buffer, from] = [program.buffer(step.write), program.buffer(step.from ?? step.write)];
  const transfer = resolvePart(step, buffer, context, { buffer: from, prefix: 'from' });
  const host = step.data
    ? staged(step.data, buffer, transfer, context)
    : hostCopy(from, transfer, context);
  // Data is freed at once, unless waiting for its write could be waiting for a user event.
  const blocking = !!step.blocking || (!!step.data && !run.gated);
  const kept = host.after.length
    ? [program.language.statements.call('free_at_exit', host.end.array)]
    : [];
  return [
    ...host.before,
    ...run.enqueue(step, path, (order) =>
      command(program, order, 'write', buffer, transfer, host, blocking),
    ),
    ...(blocking ? host.after : kept),
  ];
}

export function writeRead(step: StepOf<'read'>, context: StepContext): Lines {
  const { program, run, path } = context;
  const [buffer, to] = [program.buffer(step.read), program.buffer(step.to ?? step.read)];
  const transfer = resolvePart(step, buffer, context, { buffer: to });
  const host = hostCopy(to, transfer, context);
  return run.enqueue(step, path, (order) =>
    command(program, order, 'read', buffer, transfer, host, !!step.blocking),
  );
}

export function writeMap(step: StepOf<'map'>, context: StepContext): Lines {
  const { program, run, path } = context;
  const { math, names } = program;
  const { statements } = program.language;
  const buffer = program.buffer(step.map);
  const commands = program.callsFor(buffer);
  const { memory, type } = buffer;
  const transfer = resolvePart(step, buffer, context);
  const { own, region } = transfer;
  const host = step.data
    ? staged(step.data, buffer, transfer, context)
    : hostCopy(buffer, transfer, context);
  const writing = mapsForWriting(step);
  const mapped = names.claim(`${buffer.key}_mapped`);
  run.mappings.set(buffer.key, mapped);

  const flag = writing ? 'WRITE_INVALIDATE_REGION' : 'READ';
  let device = [mapped, '0', '0', '0'];
  let map = (order: Ordering) =>
    commands.mapBuffer(
      order,
      mapped,
      memory.name,
      flag,
      program.bytes(startOf(program, own), type),
      program.bytes(region[0], type),
    );
  if (memory.image) {
    const pitches = ['row', 'slice'].map((axis) => names.claim(`${buffer.key}_${axis}_pitch`));
    device = [mapped, '0', ...pitches];
    map = (order) =>
      commands.mapImage(
        order,
        mapped,
        memory.name,
        flag,
        texts(own.origin),
        texts(region),
        pitches,
      );
    if (memory.image === 'image1d_array') {
      // rusticl maps a 1D array from its first layer, whatever the origin.
      const [x, layer] = own.origin;
      const layers = math.add(layer, region[1]).text;
      const [row, slice] = pitches.map((name) => counter(name, layer)) as [Term, Term];
      const pitch = math.choice(slice, slice, row);
      device = [mapped, math.product([layer, pitch]).text, pitch.text, '0'];
      map = (order) =>
        commands.mapImage(
          order,
          mapped,
          memory.name,
          writing ? 'WRITE' : flag,
          [x.text, '0', '0'],
          [region[0].text, layers, '1'],
          pitches,
        );
    }
  }
  const pitches = memory.image ? rectOf(program, host.side, type).pitches : ['0', '0'];
  const array = [host.end.array, program.bytes(host.end.start, type), ...pitches];
  const ends = writing ? [...device, ...array] : [...array, ...device];
  return [
    ...host.before,
    ...run.enqueue(step, path, map),
    statements.call('copy_box', ...ends, ...alongX(program, region, type)),
    ...host.after,
  ];
}

export function writeUnmap(step: StepOf<'unmap'>, { program, run, path }: StepContext): Lines {
  const buffer = program.buffer(step.unmap);
  return run.enqueue(step, path, (order) =>
    program.callsFor(buffer).unmap(order, run.mappings.get(step.unmap)!, buffer.memory.name),
  );
}
