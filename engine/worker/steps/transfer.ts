import { Image, type HostData, type HostMemory, type Queue } from '../../../native-bridge';
import type { StepOf } from '../../../shared/job/schema';
import { fail } from '../../../shared/problem';
import { packedSide, spanOf, startOf, type Transfer } from '../../job/transfer';
import type { Slot } from '../job/buffers';
import { compileIssuer, type Enqueue } from './command';
import { alongX, compilePart, rectSide, sitesBySize, slotAt } from './parts';
import { compileData } from './staging';
import type { Action, StepContext } from './step';

const CALLS = {
  write: { range: 'writeBuffer', rect: 'writeBufferRect', image: 'writeImage' },
  read: { range: 'readBuffer', rect: 'readBufferRect', image: 'readImage' },
} satisfies Record<string, Record<string, keyof Queue>>;

/** The command that moves a part between the device and `host`, which is the other end. */
function hostTransfer(
  direction: keyof typeof CALLS,
  { memory, type: { size } }: Slot,
  host: HostMemory,
  { box, region, own, other }: Transfer,
  blocking: boolean | undefined,
): Enqueue {
  const calls = CALLS[direction];
  const data: HostData = host.slice(startOf(other) * size, spanOf(region, other) * size);
  const { rowPitch, slicePitch } = rectSide(other, size);
  if (memory instanceof Image) {
    const layered = memory.description.type === 'image1d_array';
    // The layers of a 1D array are its slices, and a flat image must have no slice pitch.
    const pitches = { rowPitch, slicePitch: layered ? rowPitch : region[2] > 1 ? slicePitch : 0 };
    const where = { blocking, origin: own.origin, region, ...pitches };
    return (queue, options) => queue[calls.image](memory, data, { ...options, ...where });
  }
  if (!box) {
    const where = { blocking, offset: startOf(own) * size };
    return (queue, options) => queue[calls.range](memory!, data, { ...options, ...where });
  }
  const sides = { buffer: rectSide(own, size), host: { rowPitch, slicePitch } };
  const where = { blocking, region: alongX(region, size), ...sides };
  return (queue, options) => queue[calls.rect](memory!, data, { ...options, ...where });
}

export function compileWrite(step: StepOf<'write'>, context: StepContext): Action {
  const extra = (['from', 'fromOffset', 'fromOrigin'] as const).find((key) => key in step);
  if (step.data && extra) {
    fail('input', `A write takes "data" or "${extra}", not both.`, {
      path: [...context.path, extra],
    });
  }
  const slot = slotAt('write', step.write, context);
  const from = slotAt('from', step.from ?? step.write, context);
  const part = compilePart(step, slot, context, { slot: from, prefix: 'from' });
  const stageFor = step.data && compileData(step.data, slot, part, context);
  const issuer = compileIssuer(step, context);
  const siteOf = sitesBySize(issuer, slot.name, slot);
  slot[step.data || extra ? 'output' : 'sent'] = true;
  return () => {
    const transfer = part();
    const stage = stageFor?.(transfer);
    const host = stage?.memory ?? context.execution.buffers.hostCopy(from);
    const other = stage ? packedSide(transfer.region) : transfer.other;
    const enqueue = hostTransfer('write', slot, host, { ...transfer, other }, step.blocking);
    const recorded = issuer.issue(siteOf(transfer), enqueue);
    if (stage) stage.user = recorded;
  };
}

export function compileRead(step: StepOf<'read'>, context: StepContext): Action {
  const slot = slotAt('read', step.read, context);
  const to = slotAt('to', step.to ?? step.read, context);
  const part = compilePart(step, slot, context, { slot: to, prefix: 'to' });
  const issuer = compileIssuer(step, context);
  const siteOf = sitesBySize(issuer, slot.name, slot);
  to.received = true;
  return () => {
    const transfer = part();
    const host = context.execution.buffers.hostCopy(to);
    issuer.issue(siteOf(transfer), hostTransfer('read', slot, host, transfer, step.blocking));
  };
}
