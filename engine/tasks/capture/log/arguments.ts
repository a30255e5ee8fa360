import type { SeenArgument, SeenMemory } from './model';
import { KINDS, type Fields } from './records';

const FORMS = ['unset', 'value', 'empty', 'pointer'] as const;
const MEMORY_KINDS: Record<number, SeenMemory['kind']> = {
  0: 'svm',
  0x10f0: 'buffer',
  0x10f7: 'pipe',
};

function readMemory(fields: Fields, id: number, madeBy = ''): SeenMemory {
  const next = () => fields.number();
  const [root, origin, offset, type, size] = [next(), next(), next(), next(), next()];
  const image = {
    type,
    order: next(),
    channel: next(),
    rowPitch: next(),
    region: fields.numbers(3),
  };
  const kind = MEMORY_KINDS[type] ?? 'image';
  return {
    ...{ id, kind, root, origin, offset, size },
    ...(kind === 'image' && { image }),
    ...(madeBy.startsWith('clCreateFrom') && { sharedBy: madeBy }),
  };
}

/** The rest of a launch's `arguments` record. */
export function readArguments(
  fields: Fields,
  madeBy: (id: number) => string | undefined,
): SeenArgument[] {
  return Array.from({ length: fields.number() }, () => {
    const [form, size, id] = [FORMS[fields.number()]!, fields.number(), fields.number()];
    const [kind, bytes] = [KINDS[fields.number()], fields.bytes()];
    return {
      ...{ form, size, bytes, released: id !== 0 && kind === 'none' },
      ...(kind === 'sampler' && { sampler: fields.numbers(3) }),
      ...((kind === 'memory' || kind === 'svm') && { memory: readMemory(fields, id, madeBy(id)) }),
    };
  });
}
