import type { Svm } from '../language';
import { assigned, called, enqueue, transfer, valueOf } from './commands';

const part = (svm: string, offset: string, bytes: string) =>
  `svm_part(${svm}, ${offset}, ${bytes})`;

/** Its variable is an array of bytes. */
export const svm: Svm = {
  buffer: (name, bytes) => `${name} = cl.csvm_empty(context, ${bytes}, np.uint8)`,
  subBuffer: (name, parent, inside) =>
    `${name} = ${inside ? `${part(parent, inside.offset, inside.bytes)}.mem` : parent}`,
  swap: (a, b) => `${a}, ${b} = ${b}, ${a}`,
  peek: (queue, memory, typeName, index) =>
    `peek_svm(${queue}, ${memory}, ${index.text}, ${typeName})`,
  free: () => [],
  transferRange: (order, way, buffer, host, blocking, offset, bytes) =>
    transfer(order, way, part(buffer, offset, bytes), host, blocking, []),
  copyRange: (order, from, to, [source, target], bytes) =>
    enqueue(
      order,
      'copy',
      part(to, target!, bytes),
      part(from, source!, bytes),
      'is_blocking=False',
    ),
  fillBuffer: (order, buffer, value, offset, bytes, patternBytes) =>
    enqueue(
      order,
      'svm_memfill',
      part(buffer, offset, bytes),
      valueOf(value) + (patternBytes ? `.tobytes()[:${patternBytes}]` : ''),
    ),
  mapBuffer: (order, mapped, buffer, flag, offset, bytes) => [
    `${mapped}, ${order.event ?? '_'} = ${called(order, 'map_svm', [part(buffer, offset, bytes), `cl.map_flags.${flag}`])}`,
  ],
  unmap: (order, mapped) => assigned(order, called(order, 'unmap_svm', [mapped])),
};
