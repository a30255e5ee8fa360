import { Image, type Buffer } from '../../../../native-bridge';
import { violation } from '../../../../shared/opencl/violation';
import { volumeOf } from '../../../../shared/sizes';
import { overlaps, spanOf, startOf, type Side, type Transfer } from '../../../job/transfer';
import type { Slot } from '../../job/buffer';
import { overlapping } from '../../job/views';
import { alongX, compilePart, rectSide, slotAt, compileTransfers } from '../parts';
import type { Enqueue, StepCompiler } from '../step';

const formatOf = ({ image }: Slot) => `${image!.format.order} ${image!.format.type}`;

function checkCopy(source: Slot, target: Slot, transfer: Transfer): Transfer {
  const { region, own, other } = transfer;
  if (source === target && own.rowPitch !== other.rowPitch) {
    violation('CL_INVALID_VALUE', `Inside ${source.name}, a box is copied from origin to origin.`);
  }
  if (source === target && overlaps(transfer)) {
    violation('CL_MEM_COPY_OVERLAP', `The two parts of ${source.name} in this copy overlap.`);
  }
  if (!source.svm !== !target.svm) {
    const [svm, plain] = source.svm ? [source, target] : [target, source];
    const message = `OpenCL copies SVM only to and from SVM, but ${svm.name} is and ${plain.name} is not. Read one "to" the other's host copy, and write that.`;
    violation('CL_INVALID_MEM_OBJECT', message);
  }
  const bytesIn = ({ name, view, type }: Slot, side: Side) => ({
    of: view?.of ?? name,
    offset: (view?.offset ?? 0) + startOf(side) * type.size,
    span: region[0] * type.size,
  });
  if (!transfer.box && overlapping(bytesIn(source, own), bytesIn(target, other))) {
    const message = `${source.name} and ${target.name} share memory, and their parts in this copy overlap.`;
    violation('CL_MEM_COPY_OVERLAP', message);
  }
  if (source.image && target.image && formatOf(source) !== formatOf(target)) {
    const message = `Only images of one format can be copied, but ${source.name} is ${formatOf(source)} and ${target.name} is ${formatOf(target)}.`;
    violation('CL_IMAGE_FORMAT_MISMATCH', message);
  }
  const [buffer, side]: [Slot, Side] = source.image ? [target, other] : [source, own];
  if (!source.image !== !target.image && spanOf(region, side) !== volumeOf(region)) {
    const key = source.image ? 'toOffset' : 'offset';
    const message = `In a copy to or from an image, the elements of ${buffer.name} must lie one after another. Give "${key}".`;
    violation('CL_INVALID_VALUE', message);
  }
  return transfer;
}

function copyCommand(
  from: Buffer | Image,
  to: Buffer | Image,
  size: number,
  { box, region, own, other }: Transfer,
): Enqueue {
  const [fromOffset, toOffset] = [startOf(own) * size, startOf(other) * size];
  return (queue, options) => {
    if (from instanceof Image) {
      const part = { ...options, origin: own.origin, region };
      return to instanceof Image
        ? queue.copyImage(from, to, { ...part, toOrigin: other.origin })
        : queue.copyImageToBuffer(from, to, { ...part, offset: toOffset });
    }
    if (to instanceof Image) {
      const part = { origin: other.origin, region, offset: fromOffset };
      return queue.copyBufferToImage(from, to, { ...options, ...part });
    }
    if (!box) {
      const range = { fromOffset, toOffset, byteLength: region[0] * size };
      return queue.copyBuffer(from, to, { ...options, ...range });
    }
    const sides = { from: rectSide(own, size), to: rectSide(other, size) };
    return queue.copyBufferRect(from, to, { ...options, ...sides, region: alongX(region, size) });
  };
}

export const compileCopy: StepCompiler<'copy'> = (step, context) => {
  const source = slotAt('copy', step.copy, context);
  const target = slotAt('to', step.to, context);
  const part = compilePart(step, source, context, { slot: target, prefix: 'to', onDevice: true });
  const checked = () => checkCopy(source, target, part());
  const fixed = part.constant ? checked() : undefined;
  const issue = compileTransfers(step, source, context, `${source.name} → ${target.name}`);
  target.output = true;
  return () => {
    const transfer = fixed ?? checked();
    const enqueue = copyCommand(source.memory!, target.memory!, source.type.size, transfer);
    issue(transfer, enqueue);
  };
};
