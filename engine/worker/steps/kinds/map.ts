import {
  CL,
  Image,
  type CommandOptions,
  type Mapping,
  type Queue,
} from '../../../../native-bridge';
import { DEFAULT_QUEUE, type Step } from '../../../../shared/job/schema';
import { violation } from '../../../../shared/opencl/violation';
import { fail, type JobPath } from '../../../../shared/problem';
import { quote } from '../../../../shared/text/quote';
import { packedSide, startOf, type Side, type Transfer } from '../../../job/transfer';
import { deviceUses } from '../../../job/uses';
import type { Slot } from '../../job/buffer';
import { copyBox, type HostBox } from '../../job/host-copy';
import { compilePart, refuseBox, slotAt, compileTransfers } from '../parts';
import { compileData } from '../staging';
import type { StepCompiler } from '../step';

const FLAGS = { read: CL.MAP_READ, write: CL.MAP_WRITE_INVALIDATE_REGION };

function mapPart(
  queue: Queue,
  { memory, type: { size } }: Slot,
  flags: number,
  { own, region }: Transfer,
  options: CommandOptions | undefined,
): Mapping & HostBox {
  const blocking = { ...options, blocking: true };
  if (memory instanceof Image) {
    if (memory.description.type === 'image1d_array') {
      // rusticl maps a 1D array from its first layer, whatever the origin.
      const [x, layer] = own.origin;
      const part = { origin: [x], region: [region[0], layer + region[1]] };
      const keeping = flags === CL.MAP_READ ? flags : CL.MAP_WRITE;
      const mapping = queue.mapImage(memory, keeping, { ...blocking, ...part });
      const rowPitch = mapping.slicePitch || mapping.rowPitch;
      return { ...mapping, offset: layer * rowPitch, rowPitch };
    }
    const mapping = queue.mapImage(memory, flags, { ...blocking, origin: own.origin, region });
    return { ...mapping, offset: 0 };
  }
  const range = { offset: startOf(own) * size, byteLength: region[0] * size };
  const mapping = queue.mapBuffer(memory!, flags, { ...blocking, ...range });
  return { ...mapping, offset: 0, rowPitch: 0, slicePitch: 0 };
}

const inBytes = (side: Side, size: number) => ({
  offset: startOf(side) * size,
  rowPitch: side.rowPitch * size,
  slicePitch: side.slicePitch * size,
});

/** The host then does what a program maps for: it reads the part, or writes all of it. */
export const compileMap: StepCompiler<'map'> = (step, context) => {
  const { access = step.data ? 'write' : 'read' } = step;
  if (step.data && access === 'read') {
    fail('input', 'A map for reading takes no "data".', { path: [...context.path, 'data'] });
  }
  const slot = slotAt('map', step.map, context);
  refuseBox('map', step, slot, context);
  const part = compilePart(step, slot, context);
  const stageFor = step.data && compileData(step.data, slot, part, context);
  const issue = compileTransfers(step, slot, context);
  const { buffers, mappings, queues, recorder } = context.execution;
  const { queue: name = DEFAULT_QUEUE } = step;
  const call = slot.image
    ? 'clEnqueueMapImage'
    : slot.svm
      ? 'clEnqueueSVMMap'
      : 'clEnqueueMapBuffer';
  const awaited = queues.isOutOfOrder(name) ? [] : name;
  slot[access === 'read' ? 'received' : 'output'] = true;

  return () => {
    const transfer = part();
    const { size } = slot.type;
    const stage = stageFor?.(transfer);
    const side = stage ? packedSide(transfer.region) : transfer.other;
    const host = { memory: stage?.memory ?? buffers.hostCopy(slot), ...inBytes(side, size) };
    issue(transfer, (queue, options) => {
      const map = () => mapPart(queue, slot, FLAGS[access], transfer, options);
      const mapping = recorder.waiting(call, awaited, map, context.path);
      mappings.set(slot, mapping);
      const [from, to] = access === 'read' ? [mapping, host] : [host, mapping];
      const [width, rows, slices] = transfer.region;
      const copy = () => copyBox(from, to, [width * size, rows, slices]);
      recorder.working(`Copy the mapped part of ${slot.name}`, copy, context.path);
      return mapping.event;
    });
  };
};

function refuse(message: string, path: JobPath): never {
  return violation('CL_INVALID_OPERATION', message, { path });
}

/** Checks that each map has its unmap, and that the device leaves the buffer alone between them. */
export function checkMappings(
  steps: readonly Step[],
  base: JobPath = ['steps'],
  outer: readonly string[] = [],
): void {
  const open = new Map<string, JobPath>();
  steps.forEach((step, i) => {
    const path = [...base, i];
    const mapped = [...outer, ...open.keys()];
    const used = mapped.length && deviceUses(step).find(({ name }) => mapped.includes(name));
    if (used) refuse(`${used.name} is still mapped here. Unmap it first.`, [...path, used.key]);
    if ('steps' in step) checkMappings(step.steps, [...path, 'steps'], mapped);
    if ('map' in step) open.set(step.map, [...path, 'map']);
    if ('unmap' in step && !open.delete(step.unmap)) {
      const message = `${step.unmap} is not mapped by an earlier step in the same list.`;
      refuse(message, [...path, 'unmap']);
    }
  });
  for (const [name, path] of open) {
    const cure = `Add { "unmap": ${quote(name)} } after it, in the same list of steps.`;
    refuse(`${name} is never unmapped. ${cure}`, path);
  }
}
