import { Image } from '../../../native-bridge';
import type { StepOf } from '../../../shared/job/schema';
import { startOf } from '../../../shared/job/transfer';
import { violation } from '../../../shared/opencl/violation';
import { at } from '../../../shared/problem';
import { compileValue } from '../../../shared/types/encode';
import { accessSuffixOf } from '../../../shared/types/image';
import type { ClType } from '../../../shared/types/model';
import { compileIssuer } from './command';
import { compilePart, refuseBox, sitesBySize, slotAt } from './parts';
import type { Action, StepContext } from './step';

const PATTERN_SIZES = [128, 64, 32, 16, 8, 4, 2, 1];
const COLOR_TYPES = { f: 'float4', i: 'int4', ui: 'uint4' };

/** A struct of another size can still be filled if its bytes repeat, as zeros do. */
function patternOf(bytes: Uint8Array, type: ClType): Uint8Array {
  const size = PATTERN_SIZES.find((candidate) => type.size % candidate === 0)!;
  if (bytes.every((byte, i) => byte === bytes[i % size])) return bytes.subarray(0, size);
  const message = `OpenCL fills only with patterns of 1, 2, 4 … 128 bytes, and a ${type.name} has ${type.size}. Use a write step with "data": { "fill": … }.`;
  return violation('CL_INVALID_VALUE', message);
}

export function compileFill(step: StepOf<'fill'>, context: StepContext): Action {
  const slot = slotAt('fill', step.fill, context);
  refuseBox('fill', step, slot, context);
  const part = compilePart(step, slot, context);
  const { types } = context.execution.built;
  const channel = slot.image?.format.type;
  const type = channel ? types.get(COLOR_TYPES[accessSuffixOf(channel)]) : slot.type;
  const path = [...context.path, 'value'];
  const encode = at(path, () => compileValue(type, step.value, context.scope));
  const issuer = compileIssuer(step, context);
  const siteOf = sitesBySize(issuer, slot.name, slot);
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
    issuer.issue(siteOf(transfer), (queue, options) => {
      if (memory instanceof Image) {
        const color = new Uint32Array(pattern.buffer);
        return queue.fillImage(memory, color, { ...options, origin: own.origin, region });
      }
      const range = { offset: startOf(own) * type.size, byteLength: region[0] * type.size };
      return queue.fillBuffer(memory, pattern, { ...options, ...range });
    });
  };
}
