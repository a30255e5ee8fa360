import type { Svm } from '../language';
import { addressOf, enqueue, flag, pointer } from './commands';

const at = (svm: string, offset: string) => (offset === '0' ? svm : `${svm} + ${offset}`);

/** Its variable points at bytes, so an offset adds to it as it is. */
export const svm: Svm = {
  buffer: (name, bytes) => `char *${name} = create_svm(context, device, ${bytes});`,
  subBuffer: (name, parent, part) => `char *${name} = ${at(parent, part?.offset ?? '0')};`,
  swap: (a, b) => `swap_svm(&${a}, &${b});`,
  peek: (queue, memory, typeName, index) =>
    `((${typeName} *)peek_svm(${queue}, ${memory}, ${index.text}, sizeof(${typeName}), (${typeName}[1]){0}))`,
  free: (name) => [`clSVMFree(context, ${name});`],
  transferRange(order, way, buffer, host, blocking, offset, bytes) {
    const ends = [at(buffer, offset), pointer(host)];
    return enqueue(
      order,
      'SVMMemcpy',
      flag(blocking),
      ...(way === 'write' ? ends : ends.reverse()),
      bytes,
    );
  },
  copyRange: (order, from, to, [source, target], bytes) =>
    enqueue(order, 'SVMMemcpy', flag(false), at(to, target!), at(from, source!), bytes),
  fillBuffer: (order, buffer, value, offset, bytes, patternBytes) =>
    enqueue(
      order,
      'SVMMemFill',
      at(buffer, offset),
      addressOf(value),
      String(patternBytes ?? `sizeof(${value.typeName})`),
      bytes,
    ),
  mapBuffer: (order, mapped, buffer, access, offset, bytes) => [
    `void *${mapped} = ${at(buffer, offset)};`,
    ...enqueue(order, 'SVMMap', flag(true), `CL_MAP_${access}`, mapped, bytes),
  ],
  unmap: (order, mapped) => enqueue(order, 'SVMUnmap', mapped),
};
