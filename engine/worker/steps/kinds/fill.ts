import { Image } from '../../../../native-bridge';
import { at } from '../../../../shared/problem';
import { accessSuffixOf } from '../../../../shared/types/image';
import { startOf } from '../../../job/transfer';
import { compileValue } from '../../../types/encode';
import { COLOR_TYPES, patternOf } from '../../../types/fill-pattern';
import { compilePart, refuseBox, slotAt, compileTransfers } from '../parts';
import type { StepCompiler } from '../step';

export const compileFill: StepCompiler<'fill'> = (step, context) => {
  const slot = slotAt('fill', step.fill, context);
  refuseBox('fill', step, slot, context);
  const part = compilePart(step, slot, context);
  const { types } = context.execution.built;
  const channel = slot.image?.format.type;
  const type = channel ? types.get(COLOR_TYPES[accessSuffixOf(channel)]) : slot.type;
  const path = [...context.path, 'value'];
  const encode = at(path, () => compileValue(type, step.value, context.scope));
  const issue = compileTransfers(step, slot, context);
  slot.output = true;

  const currentPattern = () => {
    const bytes = new Uint8Array(type.size);
    encode(new DataView(bytes.buffer), 0);
    return patternOf(bytes, type);
  };
  return () => {
    const transfer = part();
    const { own, region } = transfer;
    const pattern = at(path, currentPattern);
    const memory = slot.memory!;
    issue(transfer, (queue, options) => {
      if (memory instanceof Image) {
        const color = new Uint32Array(pattern.buffer);
        return queue.fillImage(memory, color, { ...options, origin: own.origin, region });
      }
      const range = { offset: startOf(own) * type.size, byteLength: region[0] * type.size };
      return queue.fillBuffer(memory, pattern, { ...options, ...range });
    });
  };
};
